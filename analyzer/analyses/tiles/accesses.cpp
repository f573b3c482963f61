// The launch's sizes in the body, and the accesses that exist at those sizes.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/tiles/values.h"
#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {

TileValues::TileValues(const ir::Kernel& of, const TileFlow& with, SizeTable& table)
    : kernel(of), body(with.body), flow(with), sizes(table), values_(body.operations.size()),
      assumptions_(body.variants.size()) {
  bindings_.insert(kernel.tiles->sizes.begin(), kernel.tiles->sizes.end());
  const Shape* grid = kernel.launch && kernel.launch->grid ? &*kernel.launch->grid : nullptr;
  for (std::size_t axis = 0; axis < grid_rank; ++axis) {
    counts[axis] = !grid ? Size::unknown() : axis < grid->size() ? (*grid)[axis] : 1;
    // With no grid in sight, the kernel's own count is an input like any other.
    if (grid)
      bindings_[*flow.grid[axis].count.atom()] = counts[axis];
    locals_[*flow.grid[axis].id.atom()] = Local::Known;
  }
  for (const Size lane : flow.lanes)
    locals_[*lane.atom()] = Local::Known;
  for (const AtomId counter : body.counters)
    locals_[counter] = Local::Known;
}

Size TileValues::bind(Size size) {
  if (const auto atom = size.atom(); atom && bindings_.contains(*atom))
    return bindings_.at(*atom);
  return substitute(size, [&](AtomId id) {
    const auto bound = bindings_.find(id);
    return bound == bindings_.end() ? std::nullopt : std::optional(bound->second);
  });
}

std::optional<Shape> TileValues::shape_of(ir::OpId id) {
  const Shape* own = body.shape_of(id);
  std::optional<Shape> shape = own ? std::optional(*own) : std::nullopt;
  for (std::size_t axis = 0; own && axis < own->size(); ++axis)
    (*shape)[axis] = bind((*own)[axis]);
  return shape;
}

const Shape& TileValues::assumptions_at(ir::OpId id) {
  const std::size_t variant = ir::index_of(body[id].variant);
  std::optional<Shape>& known = assumptions_[variant];
  if (!known) {
    known.emplace();
    for (const Size assumed : body.variants[variant].assumptions) {
      const Size bound = bind(assumed);
      if (!is_at_least(range_of(bound), 0) && !follows_from(kernel.assumptions, bound))
        known->push_back(bound);
    }
  }
  return *known;
}

bool TileValues::exists(ir::OpId id) {
  return std::ranges::none_of(assumptions_at(id), [&](Size assumed) {
    return is_at_most(range_of(assumed), -1) || follows_from(kernel.assumptions, -1 - assumed);
  });
}

const std::vector<TileValues::Access>& TileValues::accesses() {
  if (accesses_)
    return *accesses_;
  accesses_.emplace();
  for (const TileFlow::Place& place : flow.accesses) {
    const ir::Access& access = *ir::access_of(body[place.op]);
    if (exists(place.op))
      accesses_->push_back(
          {&place, &body[place.op], access.buffer, *access.tile, shape_of(place.op)});
  }
  return *accesses_;
}

Size TileValues::offset_of(const Access& access) {
  const auto [entry, is_new] = offsets_.try_emplace(access.place->op);
  if (is_new)
    entry->second = index_of(access.operands.address) -
                    kernel.tiles->arguments[ir::index_of(access.buffer)].address;
  return entry->second;
}

Mask TileValues::mask_of(const Access& access) {
  return access.operands.mask ? mask_of(*access.operands.mask)
                              : Mask{{}, access.operands.checked_axes == 0};
}

Size TileValues::local_part(Size size) const {
  return terms_with(size, [&](AtomId id) { return is_local(id); });
}

std::optional<Limit> TileValues::limit_of(Size literal) {
  const auto [entry, is_new] = limits_.try_emplace(literal);
  if (!is_new)
    return entry->second;
  const Size index = local_part(literal);
  const auto has_lane = [&](Size lane) { return mentions(index, lane); };
  const auto* lane = std::ranges::find_if(flow.lanes, has_lane);
  if (std::ranges::count_if(flow.lanes, has_lane) == 1 && !mentions(index - *lane, *lane) &&
      std::ranges::all_of(index.terms(), [](auto& term) { return term.second > 0; }))
    entry->second =
        Limit{static_cast<std::size_t>(lane - flow.lanes.begin()), index, index - literal};
  return entry->second;
}

} // namespace kernlint::analyses
