#include "analyzer/frameworks/numba/parallel_shapes.h"

#include <algorithm>

namespace kernlint::numba {
namespace {

using Problem = BrokenBroadcast::Kind;

/// Whether a size depends on a symbol that stands for no variable or extent of the user's.
bool has_anonymous_symbol(Size size) {
  const auto is_anonymous = [&](AtomId id) {
    const Atom& atom = size.polynomial()->table->atom(id);
    return atom.kind == Atom::Kind::Symbol
               ? atom.name == "?"
               : has_anonymous_symbol(atom.left) || has_anonymous_symbol(atom.right);
  };
  return size.is_unknown() || std::ranges::any_of(size.terms(), [&](const Summand& term) {
           return std::ranges::any_of(term.first, is_anonymous);
         });
}

Span reshape_with_minus_one(const ArrayOperation& operation) {
  if (operation.kind == ArrayOperation::Kind::Product ||
      (operation.kind == ArrayOperation::Kind::Store && !operation.slices_every_axis))
    return {};
  const Span last = operation.operands.back().minus_one;
  const bool is_write = operation.kind == ArrayOperation::Kind::InPlace ||
                        operation.kind == ArrayOperation::Kind::Store;
  return is_write ? last : operation.operands.front().minus_one.or_else(last);
}

std::optional<BrokenBroadcast> find_stretch(const ArrayOperation& operation,
                                            const ShapedOperand& narrow, Unit unit,
                                            const ShapedOperand& wide, Size extent) {
  // In the body of a `prange` an in-place operator is NumPy's, behind the same check as any other.
  const bool is_write =
      operation.kind == ArrayOperation::Kind::Store ||
      (operation.kind == ArrayOperation::Kind::InPlace && !operation.is_in_prange);
  const bool is_unseen =
      unit == Unit::Unseen ||
      (unit == Unit::Literal && operation.kind == ArrayOperation::Kind::Elementwise);
  // An extent that evaluation lost track of may always be 1.
  if (unit == Unit::No || (!is_write && !is_unseen) || has_anonymous_symbol(extent))
    return std::nullopt;
  return {
      {is_write ? Problem::StretchedWrite : Problem::UnseenUnit, {}, &narrow, &wide, unit, extent}};
}

} // namespace

std::optional<BrokenBroadcast> find_broken_broadcast(const ArrayOperation& operation) {
  if (!operation.is_parallel)
    return std::nullopt;
  if (const Span reshape = reshape_with_minus_one(operation))
    return {{Problem::MinusOne, reshape}};
  const ShapedOperand& left = operation.operands.front();
  const ShapedOperand& right = operation.operands.back();
  if (operation.operands.size() != 2 || !left.shape || !right.shape ||
      operation.kind == ArrayOperation::Kind::Product)
    return std::nullopt;
  const std::size_t rank = right.shape->size();
  if (operation.kind == ArrayOperation::Kind::InPlace && !operation.is_in_prange && rank > 0 &&
      rank < left.shape->size())
    return {{Problem::LowerRank}};
  if (operation.kind == ArrayOperation::Kind::Store &&
      (!operation.slices_every_axis || rank != left.shape->size()))
    return std::nullopt;
  for (const AxisPair axes : aligned_axes(*left.shape, *right.shape)) {
    const Unit a = left.units[axes.left];
    const Unit b = right.units[axes.right];
    std::optional<BrokenBroadcast> found;
    if (a == Unit::No)
      found = find_stretch(operation, right, b, left, (*left.shape)[axes.left]);
    else if (b == Unit::No && operation.kind == ArrayOperation::Kind::Elementwise)
      found = find_stretch(operation, left, a, right, (*right.shape)[axes.right]);
    if (found)
      return found;
  }
  return std::nullopt;
}

} // namespace kernlint::numba
