// Where an index map leads, over the whole grid.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/python/evaluator/tracing/tracer.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::pallas {
namespace {

/// To the analyses, an index map is a kernel that reads an array of blocks.
std::optional<analyses::Overrun> find_overrun(Context& cx, const Launch& launch, const Tiles& tiles,
                                              const Shape& counts) {
  ir::Kernel kernel{.framework = "pallas", .assumptions = assumptions_here(cx)};
  ir::Body& body = kernel.body = {.buffers = {{.shape = counts}},
                                  .first_own_symbol = tiles.first_own_symbol,
                                  .wraps_negative = true,
                                  .is_ordered = true};
  const auto emit = [&](ir::Operation::Node node) {
    body.operations.push_back({std::move(node)});
    return body.block.emplace_back(static_cast<ir::OpId>(body.block.size()));
  };
  for (std::uint32_t axis = 0; axis < tiles.ids.size(); ++axis)
    emit(ir::ParallelId{ir::ParallelId::Level::Block, axis, tiles.ids[axis], 0,
                        (*launch.grid)[axis]});
  std::vector<ir::Subscript> subscripts;
  for (const Size index : tiles.indices)
    subscripts.push_back({emit(ir::Integer{index})});
  emit(ir::Load{{ir::BufferId{0}, std::move(subscripts)}});
  analyses::FileAnalysis file({}, cx.sizes);
  analyses::KernelAnalysis analysis(kernel, file);
  for (const analyses::Overrun& overrun : analyses::find_overruns(analysis)) {
    if (overrun.reached >= overrun.extent && !overrun.sizing.needs_remainder)
      return overrun;
  }
  return std::nullopt;
}

/// The extent of the grid's axis, if `index` is just that axis's id.
Size steps_of(const Launch& launch, const Tiles& tiles, Size index) {
  const auto id = std::ranges::find(tiles.ids, index);
  return id == tiles.ids.end() ? Size::unknown() : (*launch.grid)[id - tiles.ids.begin()];
}

/// The first of `count` blocks that no point of the grid leads to, if all is constant.
std::optional<std::int64_t> find_skipped(const Launch& launch, const Tiles& tiles, Size index,
                                         std::int64_t count) {
  constexpr std::int64_t max_points = 1 << 14;
  if (const auto steps = steps_of(launch, tiles, index).constant())
    return *steps < count && *steps > 0 ? steps : std::nullopt;
  std::map<AtomId, std::int64_t> extents;
  std::int64_t points = 1;
  for (const AtomId symbol : analyses::symbols_of(index)) {
    const std::int64_t steps = extents[symbol] =
        steps_of(launch, tiles, index.polynomial()->table->size_of(symbol)).constant().value_or(0);
    if (steps < 1 || exceeds(steps > max_points / points, Budget::ThreadSteps))
      return std::nullopt;
    points *= steps;
  }
  std::set<std::int64_t> reached;
  for (std::int64_t point = 0; point < points; ++point) {
    std::map<AtomId, std::int64_t> ids;
    std::int64_t rest = point;
    for (const auto& [symbol, steps] : extents)
      ids[symbol] = std::exchange(rest, rest / steps) % steps;
    const auto block = analyses::evaluate(index, [&](AtomId symbol) { return ids.at(symbol); });
    if (!block || *block < 0)
      return std::nullopt;
    reached.insert(*block);
  }
  std::int64_t block = 0;
  while (reached.contains(block))
    ++block;
  return block < count ? std::optional(block) : std::nullopt;
}

} // namespace

void walk_tiles(Context& cx, const Launch& launch, const Tiles& tiles, TileWalk& walk) {
  Shape counts;
  bool is_plain = true;
  for (std::size_t axis = 0; axis < tiles.array.size(); ++axis) {
    const Size extent = refine(cx, tiles.array[axis]);
    const Size index = tiles.indices[axis];
    const Size count = counts.emplace_back(ceil_divide(extent, tiles.block[axis]));
    const auto fits = [&](Size steps) {
      return !steps.is_unknown() &&
             (steps == count || steps == floor_divide(extent, tiles.block[axis]));
    };
    is_plain &= count.is_unknown() || index == 0 || fits(steps_of(launch, tiles, index));
    std::optional<std::int64_t> skipped = count.constant() && !index.is_unknown()
                                              ? find_skipped(launch, tiles, index, count.offset())
                                              : std::nullopt;
    // The grid has an axis that counts just these blocks, and the map leaves it out.
    if (index == 0 && !count.constant() && tiles.block[axis] != 1) {
      for (const auto& [id, steps] : llvm::zip(tiles.ids, *launch.grid)) {
        if (fits(steps) && std::ranges::none_of(tiles.indices, [&, own = id](Size other) {
              return other.is_unknown() || analyses::symbols_of(other).contains(*own.atom());
            }))
          skipped = 1;
      }
    }
    if (skipped && !walk.gap)
      walk.gap = {axis, *skipped, to_string(extent)};
    if (skipped && walk.block_size.empty())
      walk.block_size = to_string(tiles.block[axis]);
  }
  walk.overrun = is_plain ? std::nullopt : find_overrun(cx, launch, tiles, counts);
  if (walk.overrun) {
    walk.block_size = to_string(tiles.block[walk.overrun->axis]);
    walk.gap.reset();
  }
}

} // namespace kernlint::pallas
