// A rule is its page of the manual, and a pure function of the facts or of each kernel.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/ir/facts.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::analyses {
class KernelAnalysis;
} // namespace kernlint::analyses

namespace kernlint::rules {

using Findings = std::vector<Finding>;
using Verdict = std::optional<Finding>;

/// Code that is right for today's inputs, and wrong for large or unusual ones.
inline constexpr std::string_view hazards = "hazards";
/// Code that gives the right result, and uses a GPU's memory badly.
inline constexpr std::string_view performance = "performance";

struct Rule {
  /// The framework's name, a hyphen, and the rule's own.
  std::string_view name;
  Severity severity;
  /// One sentence.
  std::string_view summary;
  /// Markdown: what is reported, why it matters, and what is not reported.
  std::string_view explanation;
  /// Whole programs. The tests check that the first gets this finding, and the second none.
  /// In one of several files, a line `--- path` starts each.
  std::string_view bad;
  std::string_view good;
  /// Judges what evaluation has recorded, such as a call that a compiler refuses. May be null.
  void (*check)(const ir::Facts&, Findings&);
  /// Asks the analyses about one launch of a kernel of its framework. It is called only if the rule
  /// is selected. May be null.
  void (*check_kernel)(analyses::KernelAnalysis&, Findings&) = nullptr;
  /// Such as `hazards`. A rule of a group is off unless its group, its own name or `ALL` is
  /// selected.
  std::string_view group;

  std::string_view framework() const { return name.substr(0, name.find('-')); }
  /// Makes the finding one of this rule, with the rule's severity unless it has its own.
  void sign(Finding& finding) const {
    finding.rule = name;
    finding.severity = finding.severity.value_or(severity);
  }
};

/// Adds a finding for each site of this type at which `verdict` proves a fault. See `ir::Site`.
void judge_sites(const ir::Facts& facts, const std::type_info& type,
                 llvm::function_ref<Verdict(const std::any&)> verdict, Findings& findings);

template <typename Fact>
void judge(const ir::Facts& facts, Verdict (*verdict)(const Fact&), Findings& findings) {
  judge_sites(
      facts, typeid(Fact),
      [&](const std::any& fact) { return verdict(std::any_cast<const Fact&>(fact)); }, findings);
}

/// The `check` of a rule that judges one type of fact.
template <auto verdict>
void check_each(const ir::Facts& facts, Findings& findings) {
  judge(facts, verdict, findings);
}

/// The rule's page, in Markdown.
std::string manual_page(const Rule& rule);

} // namespace kernlint::rules
