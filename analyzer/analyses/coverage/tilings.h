// How a kernel divides its data among the blocks of the grid.
//
// A block takes the elements from `id * tile` on: one for each lane in a kernel with tiles, and one
// for each thread in any other. This gives both kinds one form, so that each check of the grid is
// written once.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

/// A mask's or a guard's `id * tile + lane < extent`.
struct Tiling {
  Span mask;
  Size tile;
  Size extent;
  bool is_inclusive;
  /// How many elements one thread takes. The extent is meant to be a multiple of that.
  std::int64_t vector = 1;
};

/// An access, as seen along one axis of the grid.
struct TiledAccess {
  ir::OpId op;
  Span span;
  ir::BufferId buffer;
  bool is_write;
  std::vector<Tiling> tilings;
  /// Its tile, if it moves with the id and nothing ends it. Otherwise unknown.
  Size open_tile = Size::unknown();
  /// None of these is negative where it runs.
  Shape assumptions;
  /// It writes the caller's memory, and no other write to that buffer can go further.
  bool is_only_writer = false;
};

struct GridAxisUse {
  std::uint32_t axis;
  Size count;
  /// The kernel asks for `count`, and so can stride over what the grid leaves out.
  bool may_stride = false;
  std::vector<TiledAccess> accesses;
};

/// One for each axis that the kernel moves along.
std::vector<GridAxisUse> find_tilings(KernelAnalysis& analysis);

/// Whether the assumptions leave sizes at which the last of the tiles is not full.
bool may_have_remainder(Size extent, Size tile, std::span<const Size> assumptions);

} // namespace kernlint::analyses
