// Masked loads that give no value for the lanes that they turn off, and that go into a matrix
// product.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct UndefinedPadding {
  Span load;
  Span product;
};

std::vector<UndefinedPadding> find_undefined_paddings(KernelAnalysis& analysis);

} // namespace kernlint::analyses
