#include "analyzer/analyses/coverage/single_tiles.h"

#include "analyzer/analyses/tiles/layout.h"
#include "analyzer/assumptions/analyses.h"

namespace kernlint::analyses {
namespace {

/// The constant in `min(next_power_of_two(extent), constant)`.
std::optional<std::int64_t> cap_of(const TileValues& values, Size tile, Size extent) {
  const Atom* atom = tile.atom() ? &values.sizes.atom(*tile.atom()) : nullptr;
  if (!atom || atom->kind != Atom::Kind::Min)
    return std::nullopt;
  const bool is_left = atom->left.constant().has_value();
  return is_as_long(values.kernel, is_left ? atom->right : atom->left, extent)
             ? (is_left ? atom->left : atom->right).constant()
             : std::nullopt;
}

/// Whether the assumptions allow an extent of twice the cap. Where the extent is a quotient, its
/// divisor is taken as 1.
bool may_pass(const TileValues& values, Size extent, std::int64_t cap,
              std::span<const Size> assumptions) {
  const Atom* atom = extent.atom() ? &values.sizes.atom(*extent.atom()) : nullptr;
  const Size dividend = atom && atom->kind == Atom::Kind::FloorDivide ? atom->left : extent;
  const Symbols symbols = symbols_of(extent);
  return std::ranges::none_of(assumptions, [&](Size assumed) {
    const Size left = substitute(assumed, [&](AtomId id) {
      return id == extent.atom() || id == dividend.atom() ? std::optional<Size>(2 * cap)
                                                          : std::nullopt;
    });
    return left.constant()
               ? left.offset() < 0
               : left != assumed ||
                     std::ranges::any_of(
                         symbols_of(left), [&](AtomId id) { return symbols.contains(id); });
  });
}

/// The tile's cap, unless something keeps the extent within it.
std::optional<std::int64_t> open_cap_of(TileValues& values, const TileValues::Access& access,
                                        Size tile, Size extent) {
  const ir::Kernel& kernel = values.kernel;
  const std::optional<std::int64_t> cap = cap_of(values, tile, extent);
  if (!cap || !may_pass(values, extent, *cap, kernel.assumptions) ||
      !may_pass(values, extent, *cap, values.assumptions_at(access.place->op)))
    return std::nullopt;
  if (llvm::is_contained(kernel.tested_constants, *cap) &&
      rely_on(assumptions::host_tests_constant, kernel.launch->span))
    return std::nullopt;
  return cap;
}

/// Whether a comparison adds more to its lane than it takes away, as `i * tile + lane < n` does.
bool may_count_tiles(const TileValues& values, Size literal) {
  return literal.offset() > 0 ||
         std::ranges::count_if(values.local_part(literal).terms(),
                               [](const Summand& term) { return term.second > 0; }) != 1;
}

/// Whether the symbol occurs in the size, other than as the divisor of a quotient.
bool grows_with(const SizeTable& sizes, Size size, AtomId symbol) {
  return std::ranges::any_of(size.terms(), [&](const Summand& term) {
    return std::ranges::any_of(term.first, [&](AtomId id) {
      const Atom& atom = sizes.atom(id);
      return id == symbol || grows_with(sizes, atom.left, symbol) ||
             (atom.kind != Atom::Kind::FloorDivide && grows_with(sizes, atom.right, symbol));
    });
  });
}

/// Whether the comparison may be about the extent, and adds more to its lane than whole rows of it.
bool may_tile(const TileValues& values, Size literal, Size extent) {
  return std::ranges::any_of(symbols_of(extent),
                             [&](AtomId id) { return grows_with(values.sizes, literal, id); }) &&
         !llvm::is_contained(values.flow.lanes, divide_terms(literal, extent).rest);
}

} // namespace

std::vector<SingleTile> find_single_tiles(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.tiles || kernel.is_doubtful)
    return {};
  TileValues& values = *analysis.tiles();
  std::vector<SingleTile> found;
  // The comparisons that may count further tiles.
  Shape tiled;
  for (const TileValues::Access& access : values.accesses()) {
    for (const Literal& literal : values.mask_of(access).literals) {
      const std::optional<Limit> limit = values.limit_of(literal.value);
      if (!limit || limit->index != values.flow.lanes[limit->lane] || limit->extent.offset() < 0 ||
          !access.shape || limit->lane >= access.shape->size()) {
        if (may_count_tiles(values, literal.value))
          tiled.push_back(literal.value);
        continue;
      }
      const Size tile = limit->tile(*access.shape);
      if (tile.is_unknown() || limit->extent.constant() ||
          is_as_long(kernel, tile, limit->extent) ||
          access.place->stage != ir::Branch::Stage::RunTime ||
          std::ranges::count(found, limit->extent, &SingleTile::extent) > 0)
        continue;
      found.push_back(
          {literal.span, tile, limit->extent, open_cap_of(values, access, tile, limit->extent)});
    }
  }
  std::erase_if(found, [&](const SingleTile& one) {
    return std::ranges::any_of(tiled,
                               [&](Size literal) { return may_tile(values, literal, one.extent); });
  });
  return found;
}

} // namespace kernlint::analyses
