#include "analyzer/domain/shape.h"

#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Drops the `max(..., 0)` that keeps a slice's length from going negative.
Size unclipped(Size size) {
  if (size.constant() || size.is_unknown())
    return size;
  const SizeTable& table = *size.polynomial()->table;
  return substitute(size, [&](AtomId id) -> std::optional<Size> {
    const Atom& atom = table.atom(id);
    if (atom.kind == Atom::Kind::Max && atom.left == 0)
      return unclipped(atom.right);
    return std::nullopt;
  });
}

} // namespace

std::string to_string(const Shape& shape) {
  return concat('(', join(shape, ", ", [](Size size) { return to_string(size); }),
                shape.size() == 1 ? ",)" : ")");
}

Size element_count(const Shape& shape) {
  Size count = 1;
  for (const Size extent : shape)
    count = count * extent;
  return count;
}

std::optional<std::size_t> normalize_axis(std::int64_t axis, std::size_t rank) {
  const auto count = static_cast<std::int64_t>(rank);
  if (axis < -count || axis >= count)
    return std::nullopt;
  return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

bool extents_differ(Size left, Size right) {
  const Size difference = unclipped(left) - unclipped(right);
  return difference.constant() && difference != 0;
}

std::vector<AxisPair> aligned_axes(const Shape& left, const Shape& right) {
  std::vector<AxisPair> pairs;
  for (std::size_t back = 1; back <= std::min(left.size(), right.size()); ++back)
    pairs.push_back({left.size() - back, right.size() - back});
  return pairs;
}

std::optional<AxisPair> broadcast_conflict(const Shape& left, const Shape& right) {
  for (const AxisPair axes : aligned_axes(left, right)) {
    const Size first = left[axes.left];
    const Size second = right[axes.right];
    if (first != 1 && second != 1 && extents_differ(first, second))
      return axes;
  }
  return std::nullopt;
}

bool cannot_broadcast(const Shape& left, const Shape& right) {
  return std::ranges::any_of(aligned_axes(left, right), [&](AxisPair axes) {
    const Size first = left[axes.left];
    const Size second = right[axes.right];
    return equal(first, second) == Truth::No && equal(first, 1) == Truth::No &&
           equal(second, 1) == Truth::No;
  });
}

bool shapes_differ(const Shape& left, const Shape& right) {
  return !std::ranges::equal(left, right, [](Size a, Size b) { return equal(a, b) != Truth::No; });
}

Shape broadcast(const Shape& left, const Shape& right) {
  Shape result = left.size() >= right.size() ? left : right;
  for (const AxisPair axes : aligned_axes(left, right))
    result[std::max(axes.left, axes.right)] = broadcast_extent(left[axes.left], right[axes.right]);
  return result;
}

AxisPair contracted_axes(const Shape& left, const Shape& right) {
  return {left.size() - 1, right.size() == 1 ? 0 : right.size() - 2};
}

Shape matmul(const Shape& left, const Shape& right) {
  const auto batch = [](const Shape& shape) {
    return Shape(shape.begin(), shape.end() - (shape.size() == 1 ? 1 : 2));
  };
  Shape result = broadcast(batch(left), batch(right));
  if (left.size() > 1)
    result.push_back(left[left.size() - 2]);
  if (right.size() > 1)
    result.push_back(right.back());
  return result;
}

std::optional<Shape> reduce(const Shape& shape, std::span<const std::int64_t> axes, bool keep) {
  std::vector<bool> reduced(shape.size());
  for (const std::int64_t axis : axes) {
    const auto at = normalize_axis(axis, shape.size());
    if (!at)
      return std::nullopt;
    reduced[*at] = true;
  }
  Shape result;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (!reduced[axis] || keep)
      result.push_back(reduced[axis] ? 1 : shape[axis]);
  }
  return result;
}

Shape reshape(Size count, Shape target) {
  const auto inferred = std::find(target.begin(), target.end(), Size(-1));
  if (inferred != target.end()) {
    *inferred = 1;
    *inferred = floor_divide(count, element_count(target));
  }
  return target;
}

std::optional<Shape> permute(const Shape& shape, std::span<const std::int64_t> axes) {
  Shape result;
  for (const std::int64_t axis : axes) {
    const auto at = normalize_axis(axis, shape.size());
    if (!at)
      return std::nullopt;
    result.push_back(shape[*at]);
  }
  return result.size() == shape.size() ? std::optional(result) : std::nullopt;
}

} // namespace kernlint
