// Grids that do not fit their data, and threads that leave their share of it undone.
#pragma once

#include "rules/common/witness.h"

namespace kernlint::rules {

/// A grid that ends before the data does, or whose axes are swapped. `help` says how to round up.
void report_uncovered_data(const Vocabulary& words, std::string_view help,
                           analyses::KernelAnalysis& analysis, Findings& findings);
/// A second or third axis that nothing keeps within CUDA's limit.
void report_long_axis(const Vocabulary& words, analyses::KernelAnalysis& analysis,
                      Findings& findings);
void report_abandoned_loops(analyses::KernelAnalysis& analysis, Findings& findings);

} // namespace kernlint::rules
