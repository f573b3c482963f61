// A range that stands for several nested loops, and whose body takes its index apart again:
//
//     const int nji = nj * ni;
//     Kokkos::parallel_for(nk * nji, KOKKOS_LAMBDA(int index) {
//       const int k = index / nji, j = (index - k * nji) / ni, i = index % ni;
//
// The kernel gets one id for each factor, so that `k`, `j` and `i` are plain ids to the analyses.
#include "analyzer/cpp/evaluator/host/products.h"
#include "analyzer/frameworks/kokkos/kokkos.h"
#include "analyzer/support/sorting.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::kokkos {
namespace {

using namespace cpp;

/// What is left of `whole` without `part`, if it has all of that.
std::optional<Shape> without(Shape whole, const Shape& part) {
  for (const Size factor : part) {
    const auto found = std::ranges::find(whole, factor);
    if (found == whole.end())
      return std::nullopt;
    whole.erase(found);
  }
  return whole;
}

/// `max` keeps a difference from being multiplied out, and an extent is never negative.
Size extent_from(const Shape& factors) {
  Size extent = 1;
  for (const Size factor : factors)
    extent = extent * (factor.atom() ? factor : max(factor, 0));
  return extent;
}

} // namespace

std::optional<FlatRange> find_flat_range(Context& cx, const Dispatch& dispatch,
                                         const Value& functor) {
  const Unit& unit = cx.unit;
  const auto [start, stop] = bounds_of(dispatch.range, 0);
  Shape left = factors_of(cx, stop.size());
  if (start.constant() != 0 || dispatch.policy.rank != 1 || left.size() < 2 ||
      !functor.as<Object>() || !record_of(unit, dispatch.functor.node->type).is_lambda)
    return std::nullopt;
  const Fields& captured = *functor.as<Object>()->fields;
  std::vector<std::pair<VariableId, Shape>> divisors;
  walk(unit, unit[unit[dispatch.body].body], [&](const Node& node) {
    const Node& divisor = as_written(unit, unit.child(node, 1));
    if (node.kind == Node::Kind::Binary && is_one_of(node.text, "/ %") &&
        divisor.kind == Node::Kind::Variable && captured.contains(divisor.variable) &&
        captured.at(divisor.variable).as<Integer>())
      divisors.emplace_back(divisor.variable, factors_of(cx, captured.at(divisor.variable).size()));
    return true;
  });
  stable_sort_by(divisors, [](const auto& one) { return -std::ssize(one.second); });
  FlatRange range;
  for (const auto& [variable, factors] : divisors) {
    if (const std::optional<Shape> outer = without(left, factors); outer && !outer->empty()) {
      range.extents.push_back(extent_from(*outer));
      range.strides.push_back(variable);
      note_factors_used(cx, stop.size());
      note_factors_used(cx, captured.at(variable).size());
      left = factors;
    }
  }
  range.extents.push_back(extent_from(left));
  return range.strides.empty() ? std::nullopt : std::optional(range);
}

Size join_ids(Context& cx, const FlatRange& range, const Place& functor, const Shape& ids,
              const Shape& extents) {
  Size flat = 0;
  for (std::size_t last = 0; last < ids.size(); ++last) {
    Size stride = 1;
    flat = 0;
    for (std::size_t axis = last + 1; axis-- > 0;) {
      flat = flat + (ids[axis] * stride);
      stride = stride * extents[axis];
      cx.lowering->remainders.emplace(flat, stride);
      if (last + 1 == ids.size() && axis > 0)
        cx.lowering->given[{functor.cell, {range.strides[axis - 1]}}] = integer(stride);
    }
  }
  return flat;
}

} // namespace kernlint::kokkos
