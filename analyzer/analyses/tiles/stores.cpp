#include "analyzer/analyses/tiles/stores.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

/// A number of tiles, or a size that is computed from the extents of tensors.
bool is_meant_to_exceed_one(const SizeTable& sizes, Size count) {
  if (count.is_unknown())
    return false;
  if (const auto id = (count - count.offset()).atom();
      id && sizes.atom(*id).kind == Atom::Kind::FloorDivide && sizes.atom(*id).right.constant())
    return true;
  return std::ranges::all_of(symbols_of(count),
                             [&](AtomId id) { return sizes.atom(id).range.low.has_value(); });
}

} // namespace

std::optional<ir::OpId> updated_load(TileValues& values, const TileValues::Access& store,
                                     llvm::function_ref<bool(ir::OpId)> accept) {
  const auto loads_it = [&](const TileValues::Access& other) {
    return other.is_load() && other.buffer == store.buffer;
  };
  if (std::ranges::none_of(values.accesses(), loads_it))
    return std::nullopt;
  std::optional<ir::OpId> found;
  values.flow.for_each_source(
      store.operation->as<ir::Store>()->value, [&](ir::OpId load, bool is_changed) {
        const ir::Access& from = *ir::access_of(values.body[load]);
        if (found || !is_changed || from.buffer != store.buffer || !values.exists(load) ||
            (accept && !accept(load)))
          return;
        const Size address = values.index_of(store.operands.address);
        if (!address.is_unknown() && values.index_of(from.tile->address) == address)
          found = load;
      });
  return found;
}

std::optional<SharedStore> shared_store(TileValues& values, const TileValues::Access& store) {
  const TileFlow& flow = values.flow;
  GridAxes steering = flow.axes_of(store.operands.address);
  if (store.operands.mask)
    steering |= flow.axes_of(*store.operands.mask);
  for (const TileFlow::Enclosure& enclosure : store.place->enclosures)
    steering |= enclosure.axes;
  GridAxes shared_axes = 0;
  for (std::size_t axis = 0; axis < grid_rank; ++axis)
    shared_axes |= values.counts[axis] == 1 ? 0 : (1U << axis) & ~steering;
  if (shared_axes == 0)
    return std::nullopt;

  SharedStore shared{
      static_cast<GridAxes>(shared_axes & flow.axes_of(store.operation->as<ir::Store>()->value)),
      updated_load(values, store).has_value()};
  const GridAxes racing = shared.is_update ? shared_axes : shared.value_axes;
  for (std::size_t axis = 0; axis < grid_rank; ++axis)
    shared.may_be_single |=
        (racing >> axis & 1U) != 0 && !is_meant_to_exceed_one(values.sizes, values.counts[axis]);
  return racing == 0 ? std::nullopt : std::optional(shared);
}

} // namespace kernlint::analyses
