#include "analyzer/driver/cpp/bundles.h"

#include "analyzer/driver/cpp/variants.h"
#include "analyzer/driver/files/discovery.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::driver {
namespace {

/// A header that includes less than this is quick to read alone.
constexpr std::size_t min_bytes = std::size_t{1} << 19U;
constexpr std::size_t max_headers = 64;

bool is_worth_bundling(const Job& job, CppPlanner& planner) {
  if (is_cpp_source(job.path) || job.is_wanted() || job.was_bundled)
    return false;
  std::size_t bytes = 0;
  for (const SourceFile* file : job.plan.closure.files)
    bytes += file->text().size();
  return bytes >= min_bytes && planner.with_definers(job.plan).definers.empty();
}

/// With other folders, one name may lead to another file, as with two copies of a library.
bool can_join(const CppPlan& first, const CppPlan& other) {
  return first.configuration == other.configuration && first.flags == other.flags &&
         std::set(first.closure.folders.begin(), first.closure.folders.end()) ==
             std::set(other.closure.folders.begin(), other.closure.folders.end());
}

/// Of two headers with one include guard, only the first would be read.
bool repeats_guard(const cpp::Closure& closure) {
  std::set<std::string_view> guards;
  return std::ranges::any_of(closure.entries, [&](const cpp::Closure::Entry& entry) {
    return !entry.directives->guard.empty() && !guards.insert(entry.directives->guard).second;
  });
}

} // namespace

std::vector<Job> make_bundles(std::span<Job* const> round, CppPlanner& planner) {
  std::vector<std::vector<Job*>> groups;
  for (Job* job : round) {
    if (!is_worth_bundling(*job, planner))
      continue;
    const auto group = std::ranges::find_if(groups, [&](const std::vector<Job*>& members) {
      return members.size() < max_headers && can_join(members.front()->plan, job->plan);
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(job);
  }
  std::vector<Job> bundles;
  for (const std::vector<Job*>& members : groups) {
    if (members.size() == 1)
      continue;
    CppPlan plan = members.front()->plan;
    for (const Job* member : llvm::drop_begin(members))
      plan.companions.push_back(member->plan.file);
    for (Job* member : members)
      member->was_bundled = true;
    planner.extend_closure(plan, plan.companions);
    if (!repeats_guard(plan.closure))
      bundles.push_back({.path = members.front()->path,
                         .plan = std::move(plan),
                         .variant = "#bundle",
                         .was_bundled = true});
  }
  return bundles;
}

bool is_clean(const Job& bundle, CppPlanner& planner, const std::set<std::string>& checked) {
  return bundle.outcome.findings.empty() && bundle.outcome.skipped.empty() &&
         variants_of({&bundle, 1}, planner, checked).empty();
}

} // namespace kernlint::driver
