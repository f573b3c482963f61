#include "analyzer/domain/shape.h"

#include <algorithm>

namespace kernlint {
namespace {

/// A slice bound counted from the start, not yet clipped.
Size from_start(Size bound, Size extent) {
  const Truth negative = less(bound, 0);
  if (negative == Truth::Maybe)
    return Size::unknown();
  return negative == Truth::Yes ? bound + extent : bound;
}

std::size_t axes_of(const Index& index) {
  if (index.kind == Index::Kind::NewAxis || index.kind == Index::Kind::Ellipsis)
    return 0;
  return index.kind == Index::Kind::Mask ? index.shape.size() : 1;
}

bool is_array(const Index& index) {
  return index.kind == Index::Kind::Gather || index.kind == Index::Kind::Mask;
}
bool is_advanced(const Index& index) { return is_array(index) || index.kind == Index::Kind::Point; }

} // namespace

Size slice_length(Size extent, std::optional<Size> start, std::optional<Size> stop, Size step) {
  if (!step.constant() || step == 0)
    return Size::unknown();
  const bool forward = step.offset() > 0;
  const Size stride = forward ? step : 0 - step;
  // The elements lie in `[low, high)`. Each bound is clipped on its outer side only: past the
  // other side the length is negative, and is clipped as a whole.
  const std::optional<Size> lower = forward ? start : stop;
  const std::optional<Size> upper = forward ? stop : start;
  if (!lower && !upper)
    return ceil_divide(extent, stride);
  const Size shift = forward ? 0 : 1;
  const Size low = lower ? max(from_start(*lower, extent) + shift, 0) : 0;
  const Size high = upper ? min(from_start(*upper, extent) + shift, extent) : extent;
  return ceil_divide(max(high - low, 0), stride);
}

std::int64_t axes_taken(std::span<const Index> indices) {
  std::size_t taken = 0;
  for (const Index& index : indices)
    taken += axes_of(index);
  return static_cast<std::int64_t>(taken);
}

std::optional<std::vector<Index>> expand_ellipsis(std::span<const Index> indices,
                                                  std::size_t rank) {
  const auto taken = static_cast<std::size_t>(axes_taken(indices));
  if (taken > rank)
    return std::nullopt;
  std::size_t rest = rank - taken;
  std::vector<Index> expanded;
  for (const Index& index : indices) {
    if (index.kind != Index::Kind::Ellipsis) {
      expanded.push_back(index);
      continue;
    }
    expanded.resize(expanded.size() + rest);
    rest = 0;
  }
  expanded.resize(expanded.size() + rest);
  return expanded;
}

std::optional<Shape> subscript(const Shape& shape, std::span<const Index> indices) {
  const auto expanded = expand_ellipsis(indices, shape.size());
  if (!expanded)
    return std::nullopt;
  Shape result;
  Shape gathered;
  std::optional<std::size_t> gathered_at;
  std::size_t axis = 0;
  for (const Index& index : *expanded) {
    if (is_advanced(index)) {
      gathered = broadcast(gathered,
                           index.kind == Index::Kind::Mask ? Shape{Size::unknown()} : index.shape);
      gathered_at = gathered_at.value_or(result.size());
    } else if (index.kind == Index::Kind::Slice) {
      result.push_back(slice_length(shape[axis], index.start, index.stop, index.step));
    } else {
      result.push_back(index.kind == Index::Kind::Window ? index.length : 1);
    }
    axis += axes_of(index);
  }
  // Index arrays that are not side by side put their axes first.
  const auto first = std::find_if(indices.begin(), indices.end(), is_advanced);
  const auto past = std::find_if_not(first, indices.end(), is_advanced);
  const bool apart = std::any_of(past, indices.end(), is_advanced);
  result.insert(result.begin() + static_cast<std::ptrdiff_t>(apart ? 0 : gathered_at.value_or(0)),
                gathered.begin(), gathered.end());
  return result;
}

} // namespace kernlint
