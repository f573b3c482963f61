#include "analyzer/frameworks/triton/kernel/tile.h"

#include "analyzer/analyses/symbolic/formula.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::triton {
namespace {

bool is_half(DType dtype) { return dtype.is_float() && dtype.bits == 16; }

DType of_integers(DType left, DType right) {
  if (left.is_bool() || right.is_bool())
    return left.is_bool() ? right : left;
  if (left.bits != right.bits)
    return left.bits > right.bits ? left : right;
  return left.kind == DType::Kind::Unsigned ? left : right;
}

} // namespace

Size terms_with(Size value, llvm::function_ref<bool(AtomId)> is_wanted) {
  if (value.constant() || value.is_unknown())
    return 0;
  SizeTable& table = *value.polynomial()->table;
  const auto holds_one = [&](AtomId id) {
    const Atom& atom = table.atom(id);
    return atom.kind == Atom::Kind::Symbol
               ? is_wanted(id)
               : terms_with(atom.left, is_wanted) != 0 || terms_with(atom.right, is_wanted) != 0;
  };
  Terms chosen;
  for (const auto& term : value.terms()) {
    if (std::ranges::any_of(term.first, holds_one))
      chosen.push_back(term);
  }
  return table.intern(std::move(chosen));
}

bool mentions(Size value, Size symbol) {
  bool found = false;
  analyses::for_each_atom(value, [&](AtomId id, const Atom&) { found |= id == symbol.atom(); });
  return found;
}

void depend(Tile& tile, const Tile& from, bool changes) {
  tile.ids |= from.ids;
  for (Flow flow : from.loads) {
    flow.is_changed |= changes;
    if (!llvm::is_contained(tile.loads, flow))
      tile.loads.push_back(flow);
  }
  if (from.overflow && !tile.overflow)
    std::tie(tile.overflow, tile.largest) = std::tie(from.overflow, from.largest);
  if (from.is_run_time && !tile.is_run_time)
    std::tie(tile.is_run_time, tile.source, tile.is_parameter) =
        std::tie(from.is_run_time, from.source, from.is_parameter);
}

Mask both(Mask left, const Mask& right) {
  for (const Literal& literal : right.literals) {
    if (!llvm::is_contained(left.literals, literal))
      left.literals.push_back(literal);
  }
  left.is_exact &= right.is_exact;
  return left;
}

Mask negated(const Mask& mask) {
  if (!mask.is_exact || mask.literals.size() != 1)
    return {};
  const Literal& only = mask.literals.front();
  return {{{-1 - only.value, only.span, !only.is_inclusive}}, true};
}

DType promoted(DType left, DType right, bool divides) {
  if (left.weak && !right.weak)
    std::swap(left, right);
  if (left.kind == DType::Kind::Symbol)
    return !divides && (left == right || (right.weak && !right.is_float())) ? left : DType();
  if (!left.is_known() || !right.is_known())
    return {};
  if (right.weak && right.category() <= left.category())
    right = left;
  left = left.strong();
  right = right.strong();
  if (!left.is_float() && !right.is_float())
    return of_integers(left, right);
  if (!left.is_float() || (right.is_float() && right.bits > left.bits))
    std::swap(left, right);
  if (left.bits > 16)
    return left;
  if (!is_half(left))
    return {};
  const bool has_float16 = left.kind == DType::Kind::Float || (is_half(right) && right != left);
  return divides || (!has_float16 && right != left) ? dtypes::float32
         : has_float16                              ? DType{DType::Kind::Float, 16}
                                                    : left;
}

} // namespace kernlint::triton
