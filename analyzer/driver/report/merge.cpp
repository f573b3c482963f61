#include "analyzer/driver/report/merge.h"

#include "analyzer/assumptions/project.h"
#include "analyzer/support/sorting.h"
#include "rules/all.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

using Paths = std::set<std::string>;

bool is_in(Span span, const Paths& checked) { return span && checked.contains(span.file->path()); }

std::vector<Finding> merge_findings(std::vector<Finding> all, const Paths& checked) {
  const auto rank = [](const Finding& finding) {
    const auto rule = std::ranges::find(rules::all_rules(), finding.rule, &rules::Rule::name);
    return std::pair(rule - rules::all_rules().begin(), -static_cast<int>(*finding.severity));
  };
  stable_sort_by(all, rank);
  std::set<Span> causes;
  std::set<std::pair<std::string_view, std::string>> topics;
  std::set<std::pair<std::string_view, Span>> places;
  std::vector<Finding> kept;
  for (Finding& finding : all) {
    std::erase_if(finding.labels, [&](const Label& label) {
      return !label.span || label.span == finding.primary.span;
    });
    const bool concerns = is_in(finding.primary.span, checked) ||
                          std::ranges::any_of(finding.labels, [&](const Label& label) {
                            return is_in(label.span, checked);
                          });
    if (!finding.primary.span || !concerns || causes.contains(finding.cause))
      continue;
    if (finding.cause)
      causes.insert(finding.cause);
    if (places.emplace(finding.rule, finding.primary.span).second &&
        (finding.topic.empty() || topics.emplace(finding.rule, finding.topic).second))
      kept.push_back(std::move(finding));
  }
  stable_sort_by(kept, [](const Finding& finding) { return finding.primary.span; });
  return kept;
}

/// A launch has one use for each of its callers. This keeps the few that know the most about it.
std::vector<Kernel::Use> best_uses(std::vector<Kernel::Use> uses) {
  constexpr std::size_t max_per_launch = 4;
  const auto vagueness = [](const Kernel::Use& use) {
    return std::tuple(use.grid.empty(), -std::ranges::count(use.parameters, ':'),
                      std::ranges::count(use.parameters + use.grid, '?'));
  };
  sort_and_deduplicate(uses);
  stable_sort_by(uses, [&](const Kernel::Use& use) {
    return std::tuple(use.launch, vagueness(use), use.parameters.size());
  });
  std::vector<Kernel::Use> kept;
  for (Kernel::Use& use : uses) {
    const auto others =
        static_cast<std::size_t>(std::ranges::count(kept, use.launch, &Kernel::Use::launch));
    const bool is_other_signature = use.parameters.find('?') == std::string::npos && others > 0 &&
                                    vagueness(use) == vagueness(kept.back()) &&
                                    use.parameters != kept.back().parameters;
    if (others == 0 || (is_other_signature && others < max_per_launch))
      kept.push_back(std::move(use));
  }
  return kept;
}

using Proofs = std::vector<std::pair<Kernel::Use, Kernel::Accesses>>;

/// What holds in each of the uses that are shown.
Kernel::Accesses proofs_for(const std::vector<Kernel::Use>& uses, const Proofs& proofs) {
  Kernel::Accesses all;
  for (const auto& [use, accesses] : proofs) {
    if (accesses.empty() || std::ranges::count(uses, use) == 0)
      continue;
    for (const auto& [place, access] : accesses)
      all[place].meet(access);
  }
  return all;
}

/// The maps of the use with the highest rank are shown: one with a witness, or else a launch.
std::tuple<bool, bool, std::size_t> rank_of(const std::vector<analyses::AccessMap>& maps) {
  const auto has_witness = [](const analyses::AccessMap& map) {
    return std::ranges::any_of(map.marks, &analyses::AccessMap::Mark::is_witness);
  };
  return {std::ranges::any_of(maps, has_witness), !maps.empty() && maps.front().sizing.launch,
          maps.size()};
}

/// A kernel is skipped only if no use of it was analysed, and likewise a launch. A use that was
/// skipped beside others that were not is added to `gaps`.
std::vector<Kernel> merge_kernels(std::vector<Kernel> all, const Paths& checked,
                                  std::vector<Gap>& gaps) {
  std::set<Span> resolved;
  for (const Kernel& kernel : all) {
    if (!kernel.name.empty() && kernel.uses.front().launch)
      resolved.insert(kernel.uses.front().launch);
  }
  stable_sort_by(all, [](const Kernel& kernel) {
    return std::pair(kernel.definition, !kernel.skipped.empty());
  });
  std::vector<Kernel> kept;
  std::map<Span, Proofs> proofs;
  for (Kernel& kernel : all) {
    const Span launch = kernel.uses.front().launch;
    if ((!is_in(kernel.definition, checked) && !is_in(launch, checked)) ||
        (kernel.name.empty() && resolved.contains(launch)))
      continue;
    if (kernel.skipped.empty())
      proofs[kernel.definition].emplace_back(kernel.uses.front(), std::move(kernel.accesses));
    const bool is_new = kept.empty() || kept.back().definition != kernel.definition;
    if (!is_new && rank_of(kernel.maps) > rank_of(kept.back().maps))
      kept.back().maps.swap(kernel.maps);
    if (is_new)
      kept.push_back(std::move(kernel));
    else if (kernel.skipped.empty())
      kept.back().uses.push_back(std::move(kernel.uses.front()));
    else if (launch && kept.back().skipped.empty())
      gaps.push_back({Skipped::Kind::Launch, launch, kernel.skipped, kernel.definition, true});
  }
  for (Kernel& kernel : kept) {
    kernel.uses = best_uses(std::move(kernel.uses));
    kernel.accesses = proofs_for(kernel.uses, proofs[kernel.definition]);
  }
  return kept;
}

/// Keeps the gaps that are losses for the checked files, and marks their kernels as partial.
void merge_gaps(std::vector<Gap> gaps, const std::set<Span>& bound, Report& report) {
  std::map<Span, Kernel*> by_definition;
  std::multimap<std::string_view, Kernel*> by_name;
  for (Kernel& kernel : report.kernels) {
    by_definition[kernel.definition] = &kernel;
    if (kernel.definition.file->format() == Format::Cpp)
      by_name.emplace(kernel.name, &kernel);
  }
  sort_and_deduplicate(gaps);
  for (Gap& gap : gaps) {
    std::vector<Kernel*> kernels;
    if (const auto known = by_definition.find(gap.kernel); known != by_definition.end())
      kernels = {known->second};
    else if (gap.kernel && gap.kernel.file->format() == Format::Cpp)
      llvm::append_range(kernels, llvm::make_second_range(
                                      llvm::make_range(by_name.equal_range(gap.kernel.text()))));
    // A kernel that is skipped has its own entry, which stands for its launches too.
    const bool is_listed_as_skipped =
        !kernels.empty() &&
        std::ranges::none_of(kernels, [](const Kernel* one) { return one->skipped.empty(); });
    const bool is_repeated = !report.gaps.empty() && gap.kind == Skipped::Kind::Launch &&
                             report.gaps.back().place == gap.place;
    if ((gap.is_tentative && bound.contains(gap.place)) || is_listed_as_skipped ||
        (!is_in(gap.place, report.files) && !is_in(gap.kernel, report.files)))
      continue;
    for (Kernel* kernel : kernels)
      kernel->is_partial = kernel->skipped.empty();
    if (is_repeated)
      continue;
    report.skipped.push_back(skipped_at(gap.place, gap.reason));
    report.skipped.back().kind = gap.kind;
    report.gaps.push_back(std::move(gap));
  }
}

/// Drops the findings that a fact from any file of the project rules out.
void drop_ruled_out(Outcome& all) {
  std::erase_if(all.findings, [&](const Finding& finding) {
    const auto stated = std::ranges::find_if(finding.unless, [&](const ProjectFact& fact) {
      return fact.kind != ProjectFact::Kind::None && all.project_facts.contains(fact);
    });
    if (stated == finding.unless.end())
      return false;
    if (const Assumption* assumption = assumptions::behind(stated->kind))
      all.assumptions.insert({finding.primary.span, assumption});
    return true;
  });
}

} // namespace

void merge(std::vector<Outcome>& outcomes, Report& report) {
  const Paths& checked = report.files;
  Outcome all;
  for (Outcome& outcome : outcomes) {
    all.project_facts.merge(outcome.project_facts);
    all.assumptions.merge(outcome.assumptions);
    all.bound.merge(outcome.bound);
    std::ranges::move(outcome.gaps, std::back_inserter(all.gaps));
    if (outcome.file && outcome.seconds > 0)
      report.seconds[outcome.file->path()] += outcome.seconds;
    if (outcome.evaluation)
      report.evaluations.push_back(outcome.evaluation);
    std::ranges::copy(outcome.findings, std::back_inserter(all.findings));
    std::ranges::move(outcome.kernels, std::back_inserter(all.kernels));
    std::ranges::copy_if(outcome.skipped, std::back_inserter(report.skipped),
                         [&](const Skipped& skipped) { return checked.contains(skipped.path); });
  }
  drop_ruled_out(all);
  std::ranges::copy_if(all.assumptions, std::inserter(report.assumptions, report.assumptions.end()),
                       [&](const AppliedAssumption& one) { return is_in(one.place, checked); });
  report.findings = merge_findings(std::move(all.findings), checked);
  report.kernels = merge_kernels(std::move(all.kernels), checked, all.gaps);
  merge_gaps(std::move(all.gaps), all.bound, report);
  for (const Kernel& kernel : report.kernels) {
    if (!kernel.skipped.empty())
      report.skipped.push_back(skipped_at(kernel.definition, kernel.skipped));
  }
  sort_and_deduplicate(report.skipped);
}

} // namespace kernlint::driver
