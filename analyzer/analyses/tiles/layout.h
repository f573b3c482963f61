// From flat addresses back to subscripts, so that each can be held against its own extent.
//
// An axis is checked if a mask of the kernel compares a lane with its extent, which shows that
// ragged sizes are expected, and if the tensor is known to have that extent at the lane's stride,
// or the address has the form `row * extent + lane`. A tensor with no such axis is checked as a
// whole, against the number of its elements.
#pragma once

#include "analyzer/analyses/tiles/values.h"

#include <set>

namespace kernlint::analyses {

/// A lane of an access's address.
struct Step {
  Size lane;
  Size stride;
  Size tile;
};

/// The lanes that `address` is linear in.
std::vector<Step> steps_of(const TileValues& values, const TileValues::Access& access,
                           Size address);

/// Whether the launch's sizes can leave lanes of a tile that the limit turns off, where `at` runs.
bool can_be_ragged(TileValues& values, ir::OpId at, const Limit& limit, Size tile);

/// Whether one tile is certainly as long as the extent.
bool is_as_long(const ir::Kernel& kernel, Size tile, Size extent);

/// By the size of a tile, the extents that masks compare its lanes with.
using RaggedExtents = std::set<std::pair<Size, Size>>;
RaggedExtents ragged_extents(TileValues& values);
/// The same, or in a kernel with no such mask, the sizes that the grid is rounded up from.
RaggedExtents expected_extents(TileValues& values);

/// The axes along which one buffer is checked.
struct BufferLayout {
  std::vector<Tensor::Axis> axes;
  /// The number of its elements, where no axis is checked and an overrun can still be told.
  Size count = Size::unknown();

  bool has_extent() const { return !axes.empty() || !count.is_unknown(); }
};
BufferLayout layout_of(TileValues& values, ir::BufferId buffer, const RaggedExtents& ragged);

struct Subscripts {
  /// One for each of the layout's axes, and then what is left of the address.
  Shape indices;
  /// It is a load whose mask stops only at the end of all rows.
  bool spans_rows = false;
};
Subscripts subscripts_of(TileValues& values, const TileValues::Access& access,
                         const BufferLayout& layout, const RaggedExtents& ragged);

} // namespace kernlint::analyses
