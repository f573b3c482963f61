#include "analyzer/analyses/tiles/nest.h"

#include "analyzer/analyses/symbolic/formula.h"

namespace kernlint::analyses {
namespace {

using Kind = TileFlow::Enclosure::Kind;

Mask all_guards(TileValues& values, const TileValues::Access& access) {
  Mask all = values.mask_of(access);
  for (const TileFlow::Enclosure& enclosure : access.place->enclosures) {
    if (enclosure.kind == Kind::IfTrue)
      all.add(values.mask_of(enclosure.op));
    else if (enclosure.kind == Kind::IfFalse)
      all.add(values.mask_of(enclosure.op).negated());
    else
      all.is_exact &=
          enclosure.kind == Kind::Loop && values.body[enclosure.op].as<ir::Loop>()->range;
  }
  for (const Size assumed : values.assumptions_at(access.place->op))
    all.literals.push_back({-1 - assumed});
  return all;
}

} // namespace

Nest nest_for(TileValues& values, const TileValues::Access& access, const Shape& subscripts,
              const Shape& extents) {
  Symbols checked;
  Symbols used;
  for (const auto& [subscript, extent] : llvm::zip(subscripts, extents)) {
    add_symbols(subscript, used);
    if (!extent.is_unknown())
      add_symbols(subscript, checked);
  }
  const auto is_opaque = [&](AtomId id) { return values.is_opaque(id); };
  const auto is_checked = [&](AtomId id) { return values.is_local(id) && checked.contains(id); };

  const Mask all = all_guards(values, access);
  Nest nest{.is_exact = all.is_exact && access.shape};
  for (const Literal& literal : all.literals) {
    const Symbols own = symbols_of(literal.value);
    const bool is_kept =
        std::ranges::none_of(own, is_opaque) || std::ranges::any_of(own, is_checked);
    nest.is_whole &= is_kept;
    if (is_kept) {
      nest.guards.push_back(literal);
      used.insert(own.begin(), own.end());
    }
  }

  const auto add_loop = [&](Size counter, Size count) {
    if (counter.is_unknown() || !used.contains(*counter.atom()))
      return;
    const bool is_known = !count.is_unknown() && std::ranges::none_of(symbols_of(count), is_opaque);
    nest.is_whole &= is_known;
    nest.loops.insert(nest.loops.begin(),
                      {counter, is_known || is_checked(*counter.atom()) ? count : 1});
    add_symbols(count, used);
  };
  const Shape tile = access.shape.value_or(Shape(max_tile_rank, Size::unknown()));
  for (const auto& [lane, extent] : llvm::zip(values.flow.lanes, llvm::reverse(tile)))
    add_loop(lane, extent);
  for (const TileFlow::Enclosure& enclosure : llvm::reverse(access.place->enclosures)) {
    if (enclosure.kind == Kind::Loop)
      std::apply(add_loop, values.iterations_of(enclosure.op));
  }
  return nest;
}

} // namespace kernlint::analyses
