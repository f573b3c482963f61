// What a body with tiles shows whatever its launch: the loops and conditions around each access,
// the axes of the grid that each value depends on, and the loads that it is computed from.
#pragma once

#include "analyzer/ir/kernel.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <algorithm>
#include <array>

namespace kernlint::analyses {

inline constexpr std::size_t grid_rank = 3;
inline constexpr std::size_t max_tile_rank = 4;

/// A bit for each axis of the grid.
using GridAxes = std::uint8_t;

struct TileFlow {
  /// A run-time loop or condition around an operation.
  struct Enclosure {
    /// `Unknown` is one of which nothing more is known, such as that no earlier `return` was taken.
    enum class Kind : std::uint8_t { IfTrue, IfFalse, Loop, Unknown };
    Kind kind;
    /// The condition or the loop.
    ir::OpId op = {};
    GridAxes axes = 0;
  };
  struct Place {
    ir::OpId op;
    /// From the outermost in.
    std::vector<Enclosure> enclosures;
    const ir::Block* block;
    /// The least certain stage of the branches around it.
    ir::Branch::Stage stage;
  };
  struct GridAxis {
    Size id;
    Size count;
    /// Where the kernel first asks for the id. None if it never does.
    Span id_read;
    bool is_count_read = false;
  };

  TileFlow(const ir::Body& of, SizeTable& sizes);

  GridAxes axes_of(ir::OpId id) const { return axes[ir::index_of(id)]; }
  bool is_lane(AtomId id) const { return std::ranges::count(lanes, id, &Size::atom) > 0; }
  /// Visits the loads that `value` is computed from, other than through a comparison. The flag says
  /// that making that computation twice is not the same as making it once.
  void for_each_source(ir::OpId value, llvm::function_ref<void(ir::OpId, bool)> visit) const;

  const ir::Body& body;
  /// A symbol for the lane along each axis of a tile. Axes count from the last, so that
  /// broadcasting needs no renaming.
  std::array<Size, max_tile_rank> lanes;
  std::array<GridAxis, grid_rank> grid;
  /// In source order.
  std::vector<Place> accesses;
  std::vector<Place> reductions;
  /// By operation.
  std::vector<GridAxes> axes;
  std::vector<bool> is_from_load;
  /// By operation: the `BlockPointer` that it was advanced from.
  llvm::DenseMap<ir::OpId, ir::OpId> block_pointers;
  /// Something may store where the analysis cannot see.
  bool has_hidden_store = false;
  /// The same, for one buffer.
  bool may_hide_store(ir::BufferId buffer) const;
  /// It has a compare-and-swap or an exchange.
  bool may_lock = false;
};

} // namespace kernlint::analyses
