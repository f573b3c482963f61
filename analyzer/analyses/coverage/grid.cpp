#include "analyzer/analyses/coverage/grid.h"

#include "analyzer/analyses/coverage/remainders.h"
#include "analyzer/analyses/coverage/tilings.h"
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/tiles/layout.h"
#include "analyzer/analyses/tiles/values.h"
#include "analyzer/assumptions/analyses.h"

namespace kernlint::analyses {
namespace {

bool has_known_grid(const ir::Kernel& kernel) {
  return kernel.launch && kernel.launch->grid && !kernel.is_doubtful;
}

/// Null unless it is a kernel with tiles under a grid that is known.
TileValues* launched_tiles(KernelAnalysis& analysis) {
  return has_known_grid(analysis.kernel) ? analysis.tiles() : nullptr;
}

/// Whether it only adds and subtracts symbols, as `n == m` does, and so makes none of them round.
bool only_relates_sizes(Size assumed) {
  return std::ranges::all_of(assumed.terms(), [&](const Summand& term) {
    return term.first.size() == 1 && std::abs(term.second) == 1 &&
           assumed.polynomial()->table->atom(term.first.front()).kind == Atom::Kind::Symbol;
  });
}

/// At sizes that have no reason to be special, and that all assertions allow.
std::optional<Shortfall> shortfall_of(const GridAxisUse& use, const TiledAccess& store,
                                      const Tiling& tiling) {
  if (use.count.is_unknown() || use.count == ceil_divide(tiling.extent, tiling.tile))
    return std::nullopt;
  const Symbols of_extent = symbols_of(tiling.extent);
  Symbols of_both = symbols_of(tiling.tile);
  of_both.insert(of_extent.begin(), of_extent.end());
  // In `heads * (width // heads)`, the divisor cancels.
  Symbols counted = symbols_of(use.count);
  for_each_atom(tiling.extent, [&](AtomId /*id*/, const Atom& atom) {
    if (atom.kind == Atom::Kind::FloorDivide && atom.right.atom() &&
        divide_terms(tiling.extent, atom.right).rest == 0)
      add_symbols(atom.right, counted);
  });
  if (of_both != counted)
    return std::nullopt;
  // The grid must fall short at the first two of these sizes that the assertions allow.
  std::vector<Shortfall> found;
  for (const std::int64_t size : {1001, 3001, 1'000'001, 3'000'001, 100'000'001, 300'000'001}) {
    const auto value_of = [&](Size one) {
      return evaluate(one, [&](AtomId id) {
        return of_extent.contains(id) ? std::optional(size * tiling.vector)
               : of_both.contains(id) ? std::optional<std::int64_t>(64)
                                      : std::nullopt;
      });
    };
    const auto is_broken = [&](Size assumed) {
      return std::ranges::any_of(symbols_of(assumed),
                                 [&](AtomId id) { return of_extent.contains(id); }) &&
             value_of(assumed).value_or(only_relates_sizes(assumed) ? 0 : -1) < 0;
    };
    if (std::ranges::any_of(store.assumptions, is_broken))
      continue;
    const auto extent = value_of(tiling.extent);
    const auto covered = value_of(use.count * tiling.tile);
    if (!extent || !covered || *covered >= *extent)
      return std::nullopt;
    if (tiling.is_inclusive && *covered == *extent - 1 &&
        rely_on(assumptions::inclusive_mask_is_too_wide, tiling.mask))
      return std::nullopt;
    found.push_back({tiling.mask, use.axis, tiling.extent, *extent, *covered});
    if (found.size() == 2)
      return found.front();
  }
  return std::nullopt;
}

bool share_symbol(Size one, Size other) {
  return std::ranges::any_of(symbols_of(one),
                             [&](AtomId id) { return symbols_of(other).contains(id); });
}

/// Whether an assertion ties the axis's count to the extent.
bool are_tied(const GridAxisUse& use, Size extent) {
  return std::ranges::any_of(use.accesses.front().assumptions, [&](Size assumed) {
    return symbols_of(assumed).size() > 1 && share_symbol(assumed, extent) &&
           share_symbol(assumed, use.count);
  });
}

bool are_related(const GridAxisUse& use, Size extent) {
  return share_symbol(use.count, extent) || are_tied(use, extent);
}

/// Whether the kernel gets it as an argument or as an extent. Any other symbol in the grid of a
/// kernel for threads may stand for a value that is not known.
bool is_size_of_data(const ir::Body& body, Size symbol) {
  return std::ranges::any_of(body.operations,
                             [&](const ir::Operation& operation) {
                               return operation.as<ir::Argument>() &&
                                      mentions(operation.as<ir::Argument>()->value, symbol);
                             }) ||
         std::ranges::any_of(body.buffers, [&](const ir::Buffer& buffer) {
           return buffer.shape && llvm::is_contained(*buffer.shape, symbol);
         });
}

/// The first limit along the axis. Null if another limit is about other sizes, if the kernel may
/// stride along the axis, or if it writes nothing along it.
const Tiling* main_tiling(const GridAxisUse& use) {
  if (use.may_stride || std::ranges::none_of(use.accesses, &TiledAccess::is_write))
    return nullptr;
  const Tiling* first = nullptr;
  for (const TiledAccess& access : use.accesses) {
    for (const Tiling& tiling : access.tilings) {
      if (!first)
        first = &tiling;
      else if (first->extent != tiling.extent && !share_symbol(first->extent, tiling.extent))
        return nullptr;
    }
  }
  return first;
}

} // namespace

std::optional<MissingFactor> find_missing_factor(KernelAnalysis& analysis) {
  TileValues* values = launched_tiles(analysis);
  if (!values)
    return std::nullopt;
  for (const TileValues::Access& store :
       llvm::make_filter_range(values->accesses(), std::mem_fn(&TileValues::Access::is_store))) {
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
  for (const GridAxisUse& use : analysis.results<find_tilings>()) {
    const auto may_need_more_tiles = [&](const TiledAccess& access) {
      return std::ranges::any_of(access.tilings, [&](const Tiling& one) {
        return !is_as_long(analysis.kernel, one.tile, one.extent);
      });
    };
    if (use.axis >= rank && !use.may_stride &&
        (has_idle_axis || std::ranges::any_of(use.accesses, may_need_more_tiles)))
      return MissingAxis{use.axis, axes[use.axis].id_read};
  }
  return std::nullopt;
}

std::optional<Shortfall> find_shortfall(KernelAnalysis& analysis) {
  if (!has_known_grid(analysis.kernel) || analysis.results<find_missing_axis>())
    return std::nullopt;
  for (const GridAxisUse& use : analysis.results<find_tilings>()) {
    if (use.may_stride || use.axis >= analysis.kernel.launch->grid->size())
      continue;
    for (const TiledAccess& store : use.accesses) {
      // A further limit may end the data before the grid ends.
      const auto falls_short = [&](const Tiling& one) {
        return shortfall_of(use, store, one).has_value();
      };
      if (store.is_only_writer && !store.tilings.empty() &&
          std::ranges::all_of(store.tilings, falls_short))
        return is_remainder_handled(analysis, store, store.tilings.front())
                   ? std::nullopt
                   : shortfall_of(use, store, store.tilings.front());
    }
  }
  return std::nullopt;
}

std::optional<SwappedAxes> find_swapped_axes(KernelAnalysis& analysis) {
  if (!has_known_grid(analysis.kernel))
    return std::nullopt;
  const std::vector<GridAxisUse>& uses = analysis.results<find_tilings>();
  for (const GridAxisUse& own : uses) {
    const Tiling* tiling = main_tiling(own);
    if (!tiling || own.count.constant() || own.count.is_unknown())
      continue;
    for (const GridAxisUse& other : uses) {
      const Tiling* its = main_tiling(other);
      const bool counts_it = other.count == ceil_divide(tiling->extent, tiling->tile) ||
                             (its && other.count == ceil_divide(tiling->extent, its->tile));
      const auto is_same = [&](const TiledAccess& access) {
        return std::ranges::count(access.tilings, tiling->extent, &Tiling::extent) > 0;
      };
      // With `m = x.numel() // k`, the count of `k` is related to `m`, and still not its own.
      const bool is_exchanged =
          its && own.count == ceil_divide(its->extent, its->tile) && own.count != other.count &&
          own.count != ceil_divide(tiling->extent, tiling->tile) && !are_tied(own, tiling->extent);
      if (counts_it && !other.count.constant() &&
          (is_exchanged || !are_related(own, tiling->extent)) &&
          std::ranges::none_of(other.accesses, is_same))
        return SwappedAxes{own.axis, other.axis, tiling->mask, tiling->extent};
    }
  }
  return std::nullopt;
}

std::optional<LongAxis> find_long_axis(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!has_known_grid(kernel) || (!kernel.tiles && !kernel.launch->block))
    return std::nullopt;
  for (std::uint32_t axis = 1; axis < kernel.launch->grid->size(); ++axis) {
    const Size count = (*kernel.launch->grid)[axis];
    const auto is_free = [&](const Summand& term) {
      return std::ranges::any_of(term.first, [&](AtomId id) {
        return analysis.file.sizes.atom(id).kind == Atom::Kind::Symbol &&
               (kernel.tiles || llvm::is_contained(kernel.launch->data_extents, id) ||
                is_size_of_data(kernel.body, analysis.file.sizes.size_of(id)));
      });
    };
    const auto is_limited = [&](Size assumed) {
      return less_equal(assumed + count, most_blocks_on_later_axes) == Truth::Yes;
    };
    if (!count.is_unknown() && less_equal(count, most_blocks_on_later_axes) != Truth::Yes &&
        (count.constant() || std::ranges::any_of(count.terms(), is_free)) &&
        std::ranges::none_of(kernel.assumptions, is_limited))
      return LongAxis{axis, count};
  }
  return std::nullopt;
}

} // namespace kernlint::analyses
