#include "analyzer/driver/cpp/variants.h"

#include "analyzer/driver/cpp/gaps.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace kernlint::driver {
namespace {

using Variants = std::map<std::pair<std::string, std::string>, Job>;

void add_variant(const Job& job, const std::string& flag, Span enabled, Variants& variants) {
  if (flag.empty() || !job.demands.empty() || job.program)
    return;
  Job variant{.path = job.path,
              .plan = job.plan,
              .is_pending = true,
              .is_bystander = job.is_bystander,
              .variant = flag,
              .enabled = enabled,
              .calls = job.calls};
  variant.plan.flags.macros.insert(variant.plan.flags.macros.begin(), flag);
  variants.try_emplace({job.path, flag}, std::move(variant));
}

/// The flag for the first inactive `#if` whose macro's name ends in that of a framework of the
/// file.
std::string framework_switch(const Job& job, CppPlanner& planner) {
  for (const Span inactive : job.outcome.coverage.inactive) {
    std::string flag = inactive ? planner.index_of(job.plan.top).flag_that_enables(inactive) : "";
    for (const CppFramework* framework : frameworks_of(job.plan)) {
      if (llvm::StringRef(flag).ends_with_insensitive(concat('_', framework->name, "=1")))
        return flag;
    }
  }
  return {};
}

/// Code that Clang cannot read needs more than its macro, such as another vendor's headers.
bool is_enabled_code_read(const Job& variant) {
  const Span code = variant.enabled;
  return code && std::ranges::none_of(variant.outcome.coverage.errors,
                                      [&](Span error) { return code.contains(error); });
}

} // namespace

std::vector<Coverage> coverages_of(std::span<const Job> jobs) {
  std::vector<Coverage> coverages;
  std::ranges::transform(jobs, std::back_inserter(coverages),
                         [](const Job& job) { return job.outcome.coverage; });
  return coverages;
}

std::vector<Job> variants_of(std::span<const Job> jobs, CppPlanner& planner,
                             const std::set<std::string>& checked) {
  Variants variants;
  for (const Span hidden : hiding_ranges(coverages_of(jobs), checked)) {
    const auto job = std::ranges::find_if(
        jobs, [&](const Job& one) { return one.outcome.coverage.inactive.contains(hidden); });
    add_variant(*job, planner.index_of(job->plan.top).flag_that_enables(hidden), hidden, variants);
  }
  for (const Job& job : jobs) {
    if (job.outcome.coverage.faulty_files > 0)
      add_variant(job, framework_switch(job, planner), {}, variants);
  }
  const auto all = llvm::make_second_range(variants);
  return {all.begin(), all.end()};
}

void adopt_variants(std::vector<Job> variants, std::vector<Job>& jobs) {
  for (Job& variant : variants) {
    Job& original = *std::ranges::find(jobs, variant.path, &Job::path);
    const std::size_t errors = variant.outcome.coverage.faulty_files;
    if (!variant.outcome.skipped.empty())
      continue;
    if (errors < original.outcome.coverage.faulty_files)
      original = std::move(variant);
    else if (errors == 0 || is_enabled_code_read(variant))
      jobs.push_back(std::move(variant));
  }
}

} // namespace kernlint::driver
