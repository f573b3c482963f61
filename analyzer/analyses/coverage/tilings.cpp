#include "analyzer/analyses/coverage/tilings.h"

#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/analyses/tiles/layout.h"

namespace kernlint::analyses {
namespace {

std::vector<Tiling> tilings_of(TileValues& values, const TileValues::Access& access,
                               std::size_t axis) {
  std::vector<Tiling> tilings;
  if (!access.operands.mask || (values.flow.axes_of(*access.operands.mask) >> axis & 1U) == 0)
    return tilings;
  for (const Literal& literal : values.mask_of(access).literals) {
    const auto limit = values.limit_of(literal.value);
    if (!limit || !access.shape || limit->lane >= access.shape->size())
      continue;
    const Size tile = limit->tile(*access.shape);
    if (limit->index == (values.flow.grid[axis].id * tile) + values.flow.lanes[limit->lane])
      tilings.push_back({literal.span, tile, limit->extent, literal.is_inclusive});
  }
  return tilings;
}

Size open_tile_of(TileValues& values, const TileValues::Access& access, std::size_t axis) {
  const auto is_guard = [&](const TileFlow::Enclosure& one) {
    return (one.axes >> axis & 1U) != 0;
  };
  if (access.operands.checked_axes != 0 || access.operation->variant != ir::VariantId{} ||
      access.place->stage != ir::Branch::Stage::RunTime ||
      (access.operands.mask && (values.flow.axes_of(*access.operands.mask) >> axis & 1U) != 0) ||
      std::ranges::any_of(access.place->enclosures, is_guard))
    return Size::unknown();
  const Size offset = values.offset_of(access);
  for (const Step& step : steps_of(values, access, offset)) {
    if (has_terms(offset, values.flow.grid[axis].id * step.tile * step.stride))
      return step.tile;
  }
  return Size::unknown();
}

bool is_only_writer(TileValues& values, const TileValues::Access& store) {
  return !store.is_load() && values.body[store.buffer].scope == ir::Buffer::Scope::Launch &&
         std::ranges::all_of(values.accesses(), [&](const TileValues::Access& other) {
           return other.is_load() || other.buffer != store.buffer ||
                  values.offset_of(other) == values.offset_of(store);
         });
}

GridAxisUse use_of(TileValues& values, std::uint32_t axis) {
  GridAxisUse use{axis, values.counts[axis], values.flow.grid[axis].is_count_read};
  for (const TileValues::Access& access : values.accesses()) {
    TiledAccess tiled{
        access.place->op,  access.operation->span,           access.buffer,
        !access.is_load(), tilings_of(values, access, axis), open_tile_of(values, access, axis)};
    if (tiled.tilings.empty() && tiled.open_tile.is_unknown())
      continue;
    tiled.assumptions = values.assumptions_at(tiled.op);
    llvm::append_range(tiled.assumptions, values.kernel.assumptions);
    tiled.is_only_writer = is_only_writer(values, access);
    use.accesses.push_back(std::move(tiled));
  }
  return use;
}

/// What the launch, the kernel's assertions and the guards around the access say of the inputs.
Shape assumptions_at(const Summary& summary, const Summary::Access& access) {
  Shape sizes;
  const std::function<void(const Formula&)> add = [&](const Formula& formula) {
    if (formula.kind() == Formula::Kind::All)
      std::ranges::for_each(formula.parts(), add);
    else if (formula.kind() != Formula::Kind::Any && local_part(summary, formula.size()) == 0)
      sizes.push_back(formula.size());
    if (formula.kind() == Formula::Kind::Zero && local_part(summary, formula.size()) == 0)
      sizes.push_back(0 - formula.size());
  };
  std::ranges::for_each(summary.assumptions, add);
  std::ranges::for_each(access.path, add, &Summary::Guard::formula);
  return sizes;
}

/// Whether its index falls as an id rises, as in `x[n - 1 - i]`.
bool runs_backwards(const Summary& summary, const Summary::Access& access) {
  return std::ranges::any_of(access.index.value_or(Shape()), [&](Size index) {
    return std::ranges::any_of(local_part(summary, index).terms(),
                               [](const Summand& term) { return term.second < 0; });
  });
}

/// Whether all writes to the buffer stand under one guard, and start from the same end.
bool is_only_writer(const Summary& summary, const Summary::Access& store, Span guard) {
  const ir::Body& body = summary.kernel.body;
  return !body[store.op].as<ir::Load>() && body[store.buffer].scope == ir::Buffer::Scope::Launch &&
         !summary.structure.escaped.contains(store.buffer) &&
         std::ranges::all_of(summary.accesses, [&](const Summary::Access& other) {
           return body[other.op].as<ir::Load>() || other.buffer != store.buffer ||
                  other.index == store.index ||
                  (std::ranges::count(other.path, guard, &Summary::Guard::span) > 0 &&
                   runs_backwards(summary, other) == runs_backwards(summary, store));
         });
}

/// How far the index moves from one block to the next, if the block's threads stay within that. A
/// thread may take a vector of elements, and a warp may take one.
std::optional<Size> tile_of(const Summary& summary, Size index, const ThreadAxis& axis) {
  if (index == axis.position)
    return axis.width;
  const auto [tile, within] = divide_terms(index, axis.id);
  const Size thread = axis.position - (axis.id * axis.width);
  const Interval range = range_of(within);
  const bool is_own =
      local_part(summary, within) == within && symbols_of(within) == symbols_of(thread);
  return tile.constant() && is_own && range.low == 0 && range.high && *range.high < tile.offset()
             ? std::optional(tile)
             : std::nullopt;
}

std::int64_t vector_of(Size index, const ThreadAxis& axis) {
  const Size thread = axis.position - (axis.id * axis.width);
  return std::max<std::int64_t>(divide_terms(index, thread).quotient.constant().value_or(1), 1);
}

std::vector<Tiling> tilings_of(const Summary& summary, const Summary::Access& access,
                               const ThreadAxis& axis) {
  std::vector<Tiling> tilings;
  for (const GuardLimit& limit : limits_at(summary, access)) {
    // A guard does not show whether it was written with `<=`, but its extent then ends in `+ 1`.
    if (const std::optional<Size> tile = tile_of(summary, limit.index, axis))
      tilings.push_back({limit.span, *tile, limit.extent,
                         limit.extent.constant() || limit.extent.offset() == 1,
                         vector_of(limit.index, axis)});
  }
  for (const auto& [test, index, extent] : summary.idle_tests) {
    if (test < access.op && index == axis.position && extent.constant())
      tilings.push_back({summary.kernel.body[test].span, axis.width, extent, true});
  }
  return tilings;
}

GridAxisUse use_of(const Summary& summary, const ThreadAxis& axis) {
  const auto follows_block = [&](const Summary::Guard& guard) {
    return guard.span && (guard.formula.is_true() ||
                          summary.closure(symbols_of(guard.formula)).contains(*axis.id.atom()));
  };
  const auto follows_position = [&](Size index) {
    const Size factor = divide_terms(divide_terms(index, axis.id).quotient, axis.width).quotient;
    return factor != 0 && local_part(summary, factor) == 0 &&
           has_terms(index, factor * axis.position);
  };
  GridAxisUse use{axis.axis, axis.count};
  for (const Summary::Access& access : summary.accesses) {
    const ir::Operation& operation = summary.kernel.body[access.op];
    TiledAccess tiled{access.op, operation.span, access.buffer, !operation.as<ir::Load>(),
                      tilings_of(summary, access, axis)};
    if (access.index && std::ranges::any_of(*access.index, follows_position) &&
        std::ranges::none_of(access.path, follows_block))
      tiled.open_tile = axis.width;
    else if (tiled.tilings.empty())
      continue;
    tiled.assumptions = assumptions_at(summary, access);
    tiled.is_only_writer =
        !tiled.tilings.empty() && is_only_writer(summary, access, tiled.tilings.front().mask);
    use.accesses.push_back(std::move(tiled));
  }
  use.may_stride = std::ranges::any_of(
      summary.ranges, [&](const auto& loop) { return mentions(loop.second.start, axis.id); });
  return use;
}

} // namespace

std::vector<GridAxisUse> find_tilings(KernelAnalysis& analysis) {
  std::vector<GridAxisUse> uses;
  if (TileValues* values = analysis.kernel.is_doubtful ? nullptr : analysis.tiles()) {
    for (std::uint32_t axis = 0; axis < grid_rank; ++axis) {
      if (values->flow.grid[axis].id_read)
        uses.push_back(use_of(*values, axis));
    }
  } else if (const Summary* summary = analysis.kernel.has_ids() ? analysis.summary() : nullptr) {
    for (const ThreadAxis& axis : thread_axes(*summary))
      uses.push_back(use_of(*summary, axis));
  }
  return uses;
}

bool may_have_remainder(Size extent, Size tile, std::span<const Size> assumptions) {
  const auto divides_extent = [&](Size factor) { return divide_terms(extent, factor).rest == 0; };
  return modulo(extent, tile) != 0 && !follows_from(assumptions, 0 - modulo(extent, tile)) &&
         std::ranges::none_of(assumed_multiples(assumptions, tile), divides_extent);
}

} // namespace kernlint::analyses
