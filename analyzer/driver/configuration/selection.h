// Choosing rules by name.
#pragma once

#include "analyzer/support/result.h"
#include "rules/rule.h"

namespace kernlint::driver {

/// Each name is that of a rule, a framework or a group such as `hazards`, or is `ALL`.
struct Selection {
  /// Replaces what was selected before.
  std::optional<std::vector<std::string>> select;
  std::vector<std::string> extend_select;
  std::vector<std::string> ignore;
  /// A rule that gets a severity here is also selected.
  std::map<std::string, Severity> severities;

  /// Whether it turns the rule on or off, if either. The more specific name wins, so
  /// `--ignore numba --select numba-undecided-type` leaves that rule on. Between equals, `ignore`
  /// does.
  std::optional<bool> enables(const rules::Rule& rule) const;
  std::optional<Severity> severity_of(const rules::Rule& rule) const;
};

bool covers(std::string_view name, const rules::Rule& rule);
/// If `name` covers no rule, says so, and names the nearest one.
std::optional<Failure> check_rule_name(std::string_view name);

} // namespace kernlint::driver
