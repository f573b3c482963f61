// Axes that a kernel takes in one tile, with no loop and no axis of the grid for the rest.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

/// Nothing shows that the tile is as long as the axis.
struct SingleTile {
  Span mask;
  Size tile;
  Size extent;
  /// The tile follows the extent up to this limit, and no assertion keeps the extent within it.
  std::optional<std::int64_t> cap;
};

std::vector<SingleTile> find_single_tiles(KernelAnalysis& analysis);

} // namespace kernlint::analyses
