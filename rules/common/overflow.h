#pragma once

#include "analyzer/analyses/ranges/overflow.h"
#include "rules/common/witness.h"

namespace kernlint::rules {

/// `help` says how to widen an operand.
void report_overflows(const Vocabulary& words, std::string_view help,
                      analyses::KernelAnalysis& analysis, Findings& findings);

} // namespace kernlint::rules
