#pragma once

#include "rules/common/witness.h"

namespace kernlint::rules {

/// What the kernel needs of its caller, and the launch leaves open: "`n` is a multiple of 256".
std::vector<std::string> describe_contract(analyses::KernelAnalysis& analysis);

} // namespace kernlint::rules
