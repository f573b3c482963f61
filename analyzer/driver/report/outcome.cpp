#include "analyzer/driver/report/outcome.h"

#include "analyzer/analyses/proofs.h"
#include "analyzer/driver/editing/kernel_hints.h"
#include "analyzer/driver/workspace.h"
#include "analyzer/ir/walk.h"
#include "analyzer/support/sorting.h"
#include "rules/all.h"
#include "rules/common/contract.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

Kernel::Accesses prove_accesses(analyses::KernelAnalysis& analysis) {
  Kernel::Accesses accesses;
  for (const analyses::Proof& proof : analyses::prove(analysis)) {
    // A whole array that a variable gets, or that takes part in arithmetic, has no index.
    if (proof.span && proof.span.text().find_first_of("[(*>.") != std::string_view::npos &&
        !proof.is_whole_array)
      accesses[{proof.span, proof.is_write}].meet({proof.index, proof.bounds, proof.races});
  }
  return accesses;
}

void add_gaps(const ir::Kernel& kernel, Outcome& outcome) {
  using Kind = Skipped::Kind;
  const Span launch = kernel.launch ? kernel.launch->span : Span();
  if (!kernel.skipped.empty())
    return;
  if (launch && !kernel.unbound.empty())
    outcome.gaps.push_back({Kind::Launch, launch, kernel.unbound, kernel.definition, true});
  else if (launch)
    outcome.bound.insert(std::initializer_list<Span>{launch, kernel.definition});
  const bool is_from_launch = launch && kernel.spent_on_launch != Budget::None;
  const Budget budget = is_from_launch ? kernel.spent_on_launch : kernel.spent;
  // The analysis for unknown arguments is a fallback, so its gap counts only if the kernel has no
  // launch that was checked.
  if (budget != Budget::None)
    outcome.gaps.push_back({Kind::Part, is_from_launch ? launch : kernel.definition,
                            std::string(describe(budget)), kernel.definition,
                            !launch && budget != Budget::Variants && budget != Budget::Sweeps});
}

/// The grid's sizes. They are polynomials, so a product of a few differences has dozens of terms.
/// If they are that long and the grid's source text is shorter, the text is shown instead.
std::string describe_grid(const ir::Launch& launch) {
  constexpr std::size_t max_length = 60;
  std::string computed = launch.grid ? to_string(*launch.grid) : "";
  if (computed.size() <= max_length)
    return computed;
  // The source text may span several lines.
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(launch.grid_span.text(), words);
  const std::string written = concat('`', llvm::join(words, " "), '`');
  return !words.empty() && written.size() < computed.size() ? written : computed;
}

Kernel summarize(const ir::Kernel& kernel, const ir::Interest& interest) {
  constexpr std::size_t indent = 4;
  Kernel::Use use{.parameters =
                      join(kernel.parameters, ", ", [](const ir::Kernel::Parameter& parameter) {
                        return parameter.type == "?" ? parameter.name
                                                     : concat(parameter.name, ": ", parameter.type);
                      })};
  use.launch = kernel.launch ? kernel.launch->span : Span();
  if (kernel.launch && interest.lists_parameters) {
    use.grid = describe_grid(*kernel.launch);
    use.block = kernel.launch->block ? to_string(*kernel.launch->block) : "";
  }
  use.locals = kernel.locals;
  if (interest.lists_locals)
    use.body = to_string(kernel.tiles ? *kernel.tiles->body : kernel.body, indent);
  return {kernel.framework, kernel.name, kernel.definition, {std::move(use)}, kernel.skipped};
}

/// A fault that a test provokes is also found where its function is analysed for any caller.
void drop_intended(std::vector<Finding>& findings) {
  std::set<std::pair<std::string_view, Span>> intended;
  for (const Finding& finding : findings) {
    if (finding.is_intended)
      intended.emplace(finding.rule, finding.primary.span);
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return intended.contains({finding.rule, finding.primary.span});
  });
}

/// An instance is asked for only if every path wants it, and no test expects it to fail.
std::vector<ir::Demand> demands_in(const ir::Facts& facts) {
  std::vector<ir::Demand> demands;
  for (const ir::Site& site : facts.sites) {
    const auto* first = std::any_cast<ir::Demand>(&site.cases.front());
    if (first && site.is_certain && !site.failure_expected &&
        std::ranges::all_of(site.cases, [&](const std::any& other) {
          return std::any_cast<const ir::Demand&>(other) == *first;
        }))
      demands.push_back(*first);
  }
  return demands;
}

} // namespace

void apply_rules(const ir::Facts& facts, std::vector<Finding>& findings) {
  for (const rules::Rule* rule : rules::all_rules()) {
    const std::size_t before = findings.size();
    if (rule->check)
      rule->check(facts, findings);
    for (Finding& finding : std::span(findings).subspan(before))
      rule->sign(finding);
  }
}

std::vector<std::string> Kernel::contract() const {
  const bool is_launched =
      std::ranges::any_of(uses, [](const Use& use) { return static_cast<bool>(use.launch); });
  std::vector<std::string> all;
  for (const Use& use : uses) {
    std::ranges::copy_if(use.requirements, std::back_inserter(all), [&](const std::string& one) {
      return (use.launch || !is_launched) && !llvm::is_contained(all, one);
    });
  }
  return all;
}

void Kernel::Access::meet(const Access& other) {
  index = std::max(index, other.index);
  bounds = std::max(bounds, other.bounds);
  races = std::max(races, other.races);
}

Outcome judge(ir::Facts facts, const SourceFile& file, const Workspace& workspace) {
  const Request& request = workspace.request;
  Outcome outcome{.gaps = std::move(facts.gaps),
                  .demands = demands_in(facts),
                  .project_facts = std::move(facts.project_facts),
                  .file = &file,
                  .hints = std::move(facts.hints)};
  apply_rules(facts, outcome.findings);
  workspace.kernel_checks.run(facts, request.cancellation, outcome.findings);
  drop_intended(outcome.findings);
  analyses::FileAnalysis for_proofs(facts.kernels, *facts.sizes);
  for (const ir::Kernel& kernel : facts.kernels) {
    if (request.cancellation.is_requested())
      break;
    outcome.kernels.push_back(summarize(kernel, workspace.interest));
    add_gaps(kernel, outcome);
    if (const auto root_run = facts.root_runs.find(kernel.root); root_run != facts.root_runs.end())
      root_run->second.has_grid |= kernel.launch && kernel.has_ids();
    analyses::KernelAnalysis analysis(kernel, for_proofs);
    const bool is_open =
        request.editing && kernel.definition && !request.is_draft() &&
        (request.editing->open.contains(kernel.definition.file->path()) ||
         (kernel.launch && request.editing->open.contains(kernel.launch->span.file->path())));
    if ((request.with_proofs || is_open) && kernel.skipped.empty())
      outcome.kernels.back().uses.front().requirements = rules::describe_contract(analysis);
    if (request.editing)
      add_kernel_hints(outcome.kernels.back(), kernel.root, request.editing->open, outcome.hints);
    if (request.with_proofs && kernel.skipped.empty())
      outcome.kernels.back().accesses = prove_accesses(analysis);
    if (request.with_maps && kernel.skipped.empty())
      outcome.kernels.back().maps = analyses::map_accesses(analysis);
  }
  sort_and_deduplicate(outcome.gaps);
  for (Finding& finding : outcome.findings)
    finding.root = finding.root.or_else({&file});
  for (Hint& hint : outcome.hints)
    hint.root = hint.root.or_else({&file});
  for (auto& entry : facts.root_runs)
    outcome.root_runs.push_back(std::move(entry.second));
  for (const Span root : facts.exhausted) {
    const std::string reason = "evaluation ran out of steps";
    outcome.skipped.push_back(root && root.end > 0 ? skipped_at(root, reason)
                                                   : Skipped{file.path(), 0, reason});
  }
  if (request.with_evaluations)
    outcome.evaluation = std::make_shared<Evaluation>(Evaluation{&file, std::move(facts)});
  return outcome;
}

} // namespace kernlint::driver
