// How the value and the address of a store of tiles depend on the program that makes it.
#pragma once

#include "analyzer/analyses/tiles/values.h"

namespace kernlint::analyses {

/// A load from the store's own addresses that its value builds on, as in `store(p, load(p) + 1)`.
/// `accept` may rule some out.
std::optional<ir::OpId> updated_load(TileValues& values, const TileValues::Access& store,
                                     llvm::function_ref<bool(ir::OpId)> accept = nullptr);

/// The axes of the grid along which programs make a store alike: its address, its mask and its
/// guards all ignore them.
struct SharedStore {
  /// Those of them that its value depends on.
  GridAxes value_axes = 0;
  bool is_update = false;
  /// The grid's extent on one of them is a plain argument, which callers may keep at 1.
  bool may_be_single = false;
};
/// Nothing unless two such programs can store different values.
std::optional<SharedStore> shared_store(TileValues& values, const TileValues::Access& store);

} // namespace kernlint::analyses
