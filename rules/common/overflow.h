#pragma once

#include "analyzer/analyses/ranges/narrow_offsets.h"
#include "analyzer/analyses/ranges/overflow.h"
#include "rules/common/witness.h"

namespace kernlint::rules {

/// `help` says how to widen an operand.
void report_overflows(const Vocabulary& words, std::string_view help,
                      analyses::KernelAnalysis& analysis, Findings& findings);

/// The first offset that wraps only for large sizes, or null. Those of whole tiles come first.
const analyses::NarrowOffset* first_narrow_offset(analyses::KernelAnalysis& analysis);
Finding describe(const analyses::NarrowOffset& offset, const ir::Kernel& kernel,
                 std::string_view help);

} // namespace kernlint::rules
