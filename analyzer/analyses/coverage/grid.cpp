#include "analyzer/analyses/coverage/grid.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/tiles/layout.h"
#include "analyzer/analyses/tiles/values.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Access = TileValues::Access;

/// A mask's `id * tile + lane < extent`.
struct Tiling {
  Span mask;
  Size tile;
  Size extent;
  bool is_inclusive;
};

std::vector<Tiling> tilings_of(TileValues& values, const Access& access, std::size_t axis) {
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

/// Null unless it is a kernel with tiles under a grid that is known.
TileValues* launched_tiles(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  return kernel.launch && kernel.launch->grid && !kernel.is_doubtful ? analysis.tiles() : nullptr;
}

/// At sizes that have no reason to be special, and that all assertions allow.
std::optional<Shortfall> shortfall_of(TileValues& values, const Access& store, const Tiling& tiling,
                                      std::size_t axis) {
  const Size count = values.counts[axis];
  if (count.is_unknown() || count == ceil_divide(tiling.extent, tiling.tile))
    return std::nullopt;
  const Symbols of_extent = symbols_of(tiling.extent);
  Symbols of_both = symbols_of(tiling.tile);
  of_both.insert(of_extent.begin(), of_extent.end());
  if (of_both != symbols_of(count))
    return std::nullopt;
  std::optional<Shortfall> found;
  for (const std::int64_t size : {3001, 1001}) {
    const auto value_of = [&](Size one) {
      return evaluate(one, [&](AtomId id) {
        return of_extent.contains(id) ? std::optional(size)
               : of_both.contains(id) ? std::optional<std::int64_t>(64)
                                      : std::nullopt;
      });
    };
    const auto is_broken = [&](Size assumed) {
      return std::ranges::any_of(symbols_of(assumed),
                                 [&](AtomId id) { return of_extent.contains(id); }) &&
             value_of(assumed).value_or(-1) < 0;
    };
    const auto extent = value_of(tiling.extent);
    const auto covered = value_of(count * tiling.tile);
    if (!extent || !covered || *covered >= *extent ||
        std::ranges::any_of(values.kernel.assumptions, is_broken) ||
        std::ranges::any_of(values.assumptions_at(store.place->op), is_broken))
      return std::nullopt;
    if (tiling.is_inclusive && *covered == *extent - 1 &&
        rely_on(assumptions::inclusive_mask_is_too_wide, tiling.mask))
      return std::nullopt;
    found = {tiling.mask, axis, tiling.extent, *extent, *covered};
  }
  return found;
}

/// Whether a further limit in the mask may end the data before the grid ends.
bool has_other_limit(TileValues& values, const Access& store, std::span<const Tiling> tilings,
                     std::size_t axis) {
  return std::ranges::any_of(tilings.subspan(1), [&](const Tiling& tiling) {
    return !shortfall_of(values, store, tiling, axis);
  });
}

bool is_only_writer(TileValues& values, const Access& store) {
  return values.body[store.buffer].scope == ir::Buffer::Scope::Launch &&
         std::ranges::all_of(values.accesses(), [&](const Access& other) {
           return other.is_load() || other.buffer != store.buffer ||
                  values.offset_of(other) == values.offset_of(store);
         });
}

/// Whether `other` may write the elements that the launch of `own` leaves out.
bool may_complete(const ir::Kernel& other, const ir::Kernel& own, ir::BufferId buffer,
                  bool is_symbolic) {
  if (!other.tiles || !other.launch || other.root != own.root ||
      other.launch->span == own.launch->span || other.launch->span.file != own.launch->span.file)
    return false;
  const std::size_t tensor = own.tiles->arguments[ir::index_of(buffer)].identity;
  return (is_symbolic && other.definition == own.definition) ||
         std::ranges::any_of(other.tiles->body->operations, [&](const ir::Operation& operation) {
           const ir::Access* access = ir::access_of(operation);
           return access && !operation.as<ir::Load>() && tensor != 0 &&
                  other.tiles->arguments[ir::index_of(access->buffer)].identity == tensor;
         });
}

/// Whether a size that is asserted to divide by the tile is a factor of the extent. Any extent of a
/// tensor may be one of the number of its elements.
bool has_round_factor(const ir::Kernel& kernel, const Tiling& tiling) {
  const bool counts_elements =
      tiling.extent.atom() &&
      std::ranges::any_of(kernel.tiles->arguments, [&](const ir::TileLaunch::Argument& argument) {
        return argument.tensor.count == tiling.extent;
      });
  return std::ranges::any_of(assumed_multiples(kernel.assumptions, tiling.tile), [&](Size factor) {
    return counts_elements || divide_terms(tiling.extent, factor).rest == 0;
  });
}

bool is_handled_elsewhere(const KernelAnalysis& analysis, const Access& store,
                          const Tiling& tiling) {
  const ir::Kernel& kernel = analysis.kernel;
  const std::optional<AtomId> remainder = modulo(tiling.extent, tiling.tile).atom();
  if ((remainder && *remainder < analysis.file.first_own_atom) || has_round_factor(kernel, tiling))
    return rely_on(assumptions::remainder_is_handled, kernel.launch->span);
  return std::ranges::any_of(analysis.file.kernels,
                             [&](const ir::Kernel& other) {
                               return may_complete(other, kernel, store.buffer,
                                                   !tiling.extent.constant());
                             }) &&
         rely_on(assumptions::other_launch_writes_rest, kernel.launch->span);
}

} // namespace

std::optional<MissingFactor> find_missing_factor(KernelAnalysis& analysis) {
  TileValues* values = launched_tiles(analysis);
  if (!values)
    return std::nullopt;
  for (const Access& store :
       llvm::make_filter_range(values->accesses(), std::mem_fn(&Access::is_store))) {
    const Tensor& tensor = analysis.kernel.tiles->arguments[ir::index_of(store.buffer)].tensor;
    for (const Tensor::Axis& along : tensor.strided_axes) {
      const Size index =
          along.stride.atom() ? divide_terms(values->offset_of(store), along.stride).quotient : 0;
      const Atom* quotient = index.atom() ? &values->sizes.atom(*index.atom()) : nullptr;
      for (const auto [axis, own] : llvm::enumerate(values->flow.grid)) {
        if (quotient && quotient->kind == Atom::Kind::FloorDivide && quotient->left == own.id &&
            !own.is_count_read && values->counts[axis] == along.extent &&
            mentions(values->offset_of(store), modulo(own.id, quotient->right)))
          return MissingFactor{store.operation->span, axis, along.extent, quotient->right};
      }
    }
  }
  return std::nullopt;
}

std::optional<MissingAxis> find_missing_axis(KernelAnalysis& analysis) {
  TileValues* values = launched_tiles(analysis);
  if (!values)
    return std::nullopt;
  const auto& axes = values->flow.grid;
  const std::size_t rank = analysis.kernel.launch->grid->size();
  bool has_idle_axis = false;
  for (std::size_t axis = 0; axis < std::min(rank, grid_rank); ++axis)
    has_idle_axis |= values->counts[axis] != 1 && !axes[axis].id_read;
  for (std::size_t axis = rank; axis < grid_rank; ++axis) {
    const auto may_need_more_tiles = [&](const Access& access) {
      return std::ranges::any_of(tilings_of(*values, access, axis), [&](const Tiling& one) {
        return !is_as_long(analysis.kernel, one.tile, one.extent);
      });
    };
    if (axes[axis].id_read && !axes[axis].is_count_read &&
        (has_idle_axis || std::ranges::any_of(values->accesses(), may_need_more_tiles)))
      return MissingAxis{static_cast<std::uint32_t>(axis), axes[axis].id_read};
  }
  return std::nullopt;
}

std::optional<Shortfall> find_shortfall(KernelAnalysis& analysis) {
  TileValues* values = launched_tiles(analysis);
  if (!values || analysis.results<find_missing_axis>())
    return std::nullopt;
  for (std::size_t axis = 0; axis < std::min(analysis.kernel.launch->grid->size(), grid_rank);
       ++axis) {
    // A kernel that asks for the grid's extent strides over the rest.
    if (values->flow.grid[axis].is_count_read)
      continue;
    for (const Access& store :
         llvm::make_filter_range(values->accesses(), std::mem_fn(&Access::is_store))) {
      const std::vector<Tiling> tilings = tilings_of(*values, store, axis);
      const auto shortfall =
          tilings.empty() ? std::nullopt : shortfall_of(*values, store, tilings.front(), axis);
      if (shortfall && !has_other_limit(*values, store, tilings, axis) &&
          is_only_writer(*values, store))
        return is_handled_elsewhere(analysis, store, tilings.front()) ? std::nullopt : shortfall;
    }
  }
  return std::nullopt;
}

} // namespace kernlint::analyses
