#pragma once

#include "rules/rule.h"

namespace kernlint::rules {

/// Reports the calls in device code of `framework` that pass a wrong number of arguments.
void report_miscounted_calls(const ir::Facts& facts, std::string_view framework,
                             Findings& findings);

} // namespace kernlint::rules
