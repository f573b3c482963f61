#include "analyzer/driver/report/kernel_checks.h"

#include "analyzer/analyses/canonical_launch.h"
#include "analyzer/analyses/kernel_analysis.h"
#include "rules/all.h"

#include <unordered_set>

namespace kernlint::driver {

KernelChecks::KernelChecks(const std::set<std::string>& files, Configurations& configurations,
                           const Selection& command_line) {
  std::ranges::copy_if(
      rules::all_rules(), std::back_inserter(rules_), [&](const rules::Rule* rule) {
        return rule->check_kernel && std::ranges::any_of(files, [&](const std::string& file) {
                 return configurations.of_file(file).enables(*rule, file, command_line);
               });
      });
}

bool KernelChecks::leaves_out(const rules::Rule& rule) const {
  return rule.check_kernel && !llvm::is_contained(rules_, &rule);
}

std::string KernelChecks::key() const {
  return join(rules_, " ", [](const rules::Rule* rule) { return rule->name; });
}

void KernelChecks::run(ir::Facts& facts, Cancellation cancellation,
                       std::vector<Finding>& findings) const {
  // The analysis for unknown arguments is a fallback: its threads are run only if the kernel has no
  // launch.
  std::set<Span> launched;
  for (const ir::Kernel& kernel : facts.kernels) {
    if (kernel.launch && !kernel.is_doubtful && kernel.skipped.empty())
      launched.insert(kernel.definition);
  }

  analyses::FileAnalysis file(facts.kernels, *facts.sizes);
  // The canonical launches in which no rule suspected anything.
  std::unordered_set<std::string> clean;
  for (ir::Kernel& kernel : facts.kernels) {
    if (!kernel.skipped.empty() || cancellation.is_requested())
      continue;
    const bool stands_in =
        !kernel.launch && kernel.has_ids() && launched.contains(kernel.definition);
    analyses::KernelAnalysis analysis(kernel, file, !stands_in);
    std::string canonical = stands_in ? "" : analyses::canonical_launch(kernel, *facts.sizes);
    const BudgetWatch watch;
    const std::size_t first_finding = findings.size();
    const std::size_t first_assumption = assumptions_applied();
    for (const rules::Rule* rule : clean.contains(canonical) ? decltype(rules_)() : rules_) {
      const std::size_t before = findings.size();
      if (rule->framework() == kernel.framework)
        rule->check_kernel(analysis, findings);
      for (Finding& finding : std::span(findings).subspan(before)) {
        rule->sign(finding);
        finding.root = kernel.root;
      }
    }
    if (!stands_in && findings.size() == first_finding && spent_budget() == Budget::None &&
        assumptions_applied() == first_assumption)
      clean.insert(std::move(canonical));

    // A size that is too complex for the solver is still computed when the threads are run.
    if (kernel.tiles || spent_budget() != Budget::ExpressionSize)
      kernel.spent = graver(kernel.spent, spent_budget());
    // Most sizes that grow too large are sums of data, and no index.
    if (kernel.spent == Budget::ExpressionSize && !stands_in && !analysis.has_unknown_index())
      kernel.spent = Budget::None;
  }
}

} // namespace kernlint::driver
