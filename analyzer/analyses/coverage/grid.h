// Grids that do not fit the tiles that their kernel asks for.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

/// The kernel reads the id of an axis that the grid lacks, so that it is always 0.
struct MissingAxis {
  std::uint32_t axis;
  Span read;
};

/// The grid ends before the mask of a store does.
struct Shortfall {
  Span mask;
  std::size_t axis;
  Size extent;
  /// For one value of the extent.
  std::int64_t example;
  std::int64_t covered;
};

/// A store takes `id // factor` for an index along an axis, and the grid has only as many programs
/// as that axis has elements.
struct MissingFactor {
  Span store;
  std::size_t axis;
  Size extent;
  Size factor;
};

/// The kernel holds the id of one axis against an extent, but another axis is counted from it.
struct SwappedAxes {
  std::uint32_t used;
  std::uint32_t counted;
  Span mask;
  Size extent;
};

inline constexpr std::int64_t most_blocks_on_later_axes = 65'535;
/// The second or third axis of a grid, with a count that is above the limit, or that is a size
/// which nothing divides or limits.
struct LongAxis {
  std::uint32_t axis;
  Size count;
};

std::optional<SwappedAxes> find_swapped_axes(KernelAnalysis& analysis);
std::optional<LongAxis> find_long_axis(KernelAnalysis& analysis);
std::optional<MissingFactor> find_missing_factor(KernelAnalysis& analysis);
std::optional<MissingAxis> find_missing_axis(KernelAnalysis& analysis);
std::optional<Shortfall> find_shortfall(KernelAnalysis& analysis);

} // namespace kernlint::analyses
