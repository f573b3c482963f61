// Threads and blocks that leave before they have written their part.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

/// A test of one element ends a loop that strides over the grid, so the thread's later elements are
/// lost.
struct AbandonedLoop {
  Span exit;
  Span loop;
  /// A store that those elements miss.
  Span store;
};
std::vector<AbandonedLoop> find_abandoned_loops(KernelAnalysis& analysis);

/// A tensor has a row for each block, some blocks do not store theirs, and the host reduces all
/// rows.
struct SkippedRow {
  Span store;
  std::string buffer;
  Span allocation;
  Span reduction;
};
std::vector<SkippedRow> find_skipped_rows(KernelAnalysis& analysis);

} // namespace kernlint::analyses
