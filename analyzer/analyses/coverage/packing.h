// A kernel that packs several elements into one, and counts the packed ones by rounding down.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

/// A program loads `factor` times as many elements as it stores. The load ends at `extent`, and the
/// store at `extent // factor`.
struct DroppedRemainder {
  Span store_mask;
  Span load_mask;
  Size extent;
  std::int64_t factor;
};

std::optional<DroppedRemainder> find_dropped_remainder(KernelAnalysis& analysis);

} // namespace kernlint::analyses
