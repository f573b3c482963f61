// What array operations do to shapes, in NumPy's terms, for every framework.
#pragma once

#include "analyzer/domain/size.h"

#include <span>

namespace kernlint {

using Shape = std::vector<Size>;

/// The order of the elements in memory. `Strided` is neither of the two contiguous ones, or, in
/// compiled code, is not known to the compiler to be.
enum class Layout : std::uint8_t { Unknown, C, Fortran, Strided };

/// `(n, 3)`, `(n,)` or `()`.
std::string to_string(const Shape& shape);
Size element_count(const Shape& shape);
/// An axis that may count from the end, or nothing if it is beyond the rank.
std::optional<std::size_t> normalize_axis(std::int64_t axis, std::size_t rank);

/// Whether two extents differ at all sizes but those at which a slice runs empty: constants that
/// differ, or symbols that differ by a constant, as `len(a)` and `len(a[1:])` do.
bool extents_differ(Size left, Size right);

/// A pair of axes, each counted in its own shape.
struct AxisPair {
  std::size_t left;
  std::size_t right;
};
/// The axes that broadcasting pairs, from the last.
std::vector<AxisPair> aligned_axes(const Shape& left, const Shape& right);
/// Paired extents that differ with neither the constant 1. Sizes at which a symbol is 1 are
/// ignored.
std::optional<AxisPair> broadcast_conflict(const Shape& left, const Shape& right);
/// The same, where no value of the symbols could make them broadcast.
bool cannot_broadcast(const Shape& left, const Shape& right);
/// Whether they have other ranks, or two extents that are never equal.
bool shapes_differ(const Shape& left, const Shape& right);
/// The result, given that the shapes do broadcast.
Shape broadcast(const Shape& left, const Shape& right);

/// The axes that `left @ right` sums over. Neither may have rank 0.
AxisPair contracted_axes(const Shape& left, const Shape& right);
Shape matmul(const Shape& left, const Shape& right);

std::optional<Shape> reduce(const Shape& shape, std::span<const std::int64_t> axes, bool keep);
/// `target` with its -1, if any, worked out from `count` elements.
Shape reshape(Size count, Shape target);
std::optional<Shape> permute(const Shape& shape, std::span<const std::int64_t> axes);

/// The length of `[start:stop:step]` on an axis of `extent`, clipped as Python clips it.
Size slice_length(Size extent, std::optional<Size> start, std::optional<Size> stop, Size step);

/// One entry of a subscript.
struct Index {
  enum class Kind : std::uint8_t {
    Point,
    Slice,
    /// `length` elements from `start`, never clipped.
    Window,
    NewAxis,
    Ellipsis,
    /// An integer array of `shape`.
    Gather,
    /// A boolean array of `shape`.
    Mask,
  };
  Kind kind = Kind::Slice;
  std::optional<Size> start;
  std::optional<Size> stop;
  Size step = 1;
  Size length;
  Shape shape;
};
/// How many axes of an array the entries take.
std::int64_t axes_taken(std::span<const Index> indices);
/// `indices` with the ellipsis, written or implied, replaced by whole slices. Nothing if there are
/// too many for the rank.
std::optional<std::vector<Index>> expand_ellipsis(std::span<const Index> indices, std::size_t rank);
std::optional<Shape> subscript(const Shape& shape, std::span<const Index> indices);

} // namespace kernlint
