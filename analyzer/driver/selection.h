// Choosing rules by name.
#pragma once

#include "analyzer/source/result.h"
#include "rules/rule.h"

namespace kernlint::driver {

/// Each name is that of a rule or of a framework, or `ALL`.
struct Selection {
  /// Empty selects all.
  std::vector<std::string> select;
  std::vector<std::string> extend_select;
  std::vector<std::string> ignore;
};

/// The more specific name wins, so `--ignore numba --select numba-undecided-type` leaves that rule
/// on. Between equals, `ignore` does.
Result<std::vector<const rules::Rule*>> select_rules(const Selection& selection);
/// Says that `name` is no rule, and names the nearest one.
Failure unknown_rule(std::string_view name);

} // namespace kernlint::driver
