#pragma once

#include "rules/common/witness.h"

namespace kernlint::rules {

/// Updates of memory that nothing has written. `zeros` and `other` are the help for a sum, and for
/// a maximum or a minimum.
void report_unwritten_accumulators(std::string_view zeros, std::string_view other,
                                   analyses::KernelAnalysis& analysis, Findings& findings);

} // namespace kernlint::rules
