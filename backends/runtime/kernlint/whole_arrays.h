// What makes new arrays, and what works on whole ones. No array is ever freed: counting references
// would make iterations wait for each other, and hide their races.
#pragma once

#include <algorithm>
#include <kernlint/arrays.h>
#include <kernlint/inputs.h>

namespace kernlint {

template <class T>
Array<T> zeros(Place place, const Shape& shape) {
  double count = 1;
  for (int axis = 0; axis < shape.rank; count *= static_cast<double>(shape.extents[axis++])) {
    if (shape.extents[axis] < 0)
      refuse(place, "an array gets a negative extent");
  }
  return array_at(static_cast<T*>(allocate(place, static_cast<Index>(min(count, 1e18)), sizeof(T))),
                  shape);
}

template <class T>
Array<T> array_of(const Buffer& buffer, T* data) {
  Shape shape{static_cast<int>(buffer.shape.size())};
  std::copy(buffer.shape.begin(), buffer.shape.end(), shape.extents);
  return array_at(data, shape, buffer.name.c_str());
}

template <class T>
void widen(Shape& shape, const Array<T>& array) {
  for (; shape.rank < array.rank; ++shape.rank) {
    std::copy_backward(shape.extents, shape.extents + shape.rank, shape.extents + shape.rank + 1);
    shape.extents[0] = 1;
  }
  for (int axis = 0; axis < array.rank; ++axis) {
    Index& extent = shape.extents[shape.rank - array.rank + axis];
    extent = extent == 1 ? array.shape[axis] : extent;
  }
}

/// `function` of each set of elements, as the arrays broadcast.
template <class Result, class Function, class... Elements>
Array<Result> map(Place place, Function function, const Array<Elements>&... arrays) {
  Shape shape;
  (widen(shape, arrays), ...);
  const Array<Result> result = zeros<Result>(place, shape);
  const auto run = [&](const auto&... wide) {
    for (Index i = 0, count = result.size(); i < count; ++i)
      result.data[i] = function(wide.flat(i)...);
  };
  run(broadcast(place, arrays, shape)...);
  return result;
}

template <class Result, class T>
Array<Result> copy(Place place, const Array<T>& array) {
  return map<Result>(place, [](T value) { return static_cast<Result>(value); }, array);
}

/// The source may overlap the target.
template <class T, class Source>
void assign(Place place, const Array<T>& target, const Array<Source>& source) {
  const Array<T> values = broadcast(place, copy<T>(place, source), shape_of(target));
  for (Index i = 0, count = target.size(); i < count; ++i)
    target.flat(i) = values.flat(i);
}

/// One extent may be -1. It is a copy only if the array is not contiguous.
template <class T>
Array<T> reshape(Place place, const Array<T>& array, Shape shape) {
  Index* const end = shape.extents + shape.rank;
  const Index given = array_at(array.data, shape).size();
  std::replace(shape.extents, end, Index{-1}, given == 0 ? 0 : array.size() / -given);
  if (array_at(array.data, shape).size() != array.size())
    refuse(place, "a new shape has another number of elements");
  const Array<T> packed = array_at(array.data, shape_of(array));
  bool is_packed = true;
  for (int axis = 0; axis < array.rank; ++axis)
    is_packed &= array.shape[axis] <= 1 || array.strides[axis] == packed.strides[axis];
  return array_at(is_packed ? array.data : copy<T>(place, array).data, shape, array.name);
}

/// From `start`, or else from the first element.
template <class Result, class T, class Function>
Result fold(Place place, const Array<T>& array, Function function, const Result* start) {
  if (!start && array.size() == 0)
    refuse(place, "an empty array has no extreme");
  Result result = start ? *start : static_cast<Result>(array.flat(0));
  for (Index i = start ? 0 : 1, count = array.size(); i < count; ++i)
    result = function(result, array.flat(i));
  return result;
}
template <class Result, class T, class Function>
Result fold(Place place, const Array<T>& array, Function function, Result start) {
  return fold<Result>(place, array, function, static_cast<const Result*>(&start));
}

template <class Result, class T>
Array<Result> sum_along(Place place, const Array<T>& array, int axis) {
  Shape rest = shape_of(array);
  std::copy(rest.extents + axis + 1, rest.extents + rest.rank--, rest.extents + axis);
  const Array<Result> sums = zeros<Result>(place, rest);
  for (Index k = 0; k < array.shape[axis]; ++k) {
    const Array<T> part = array.template select<false>(place, axis, k);
    for (Index i = 0, count = sums.size(); i < count; ++i)
      sums.data[i] += static_cast<Result>(part.flat(i));
  }
  return sums;
}

template <class T>
Index position_of_extreme(Place place, const Array<T>& array, bool is_largest) {
  if (array.size() == 0)
    refuse(place, "an empty array has no extreme");
  Index best = 0;
  for (Index i = 1, count = array.size(); i < count && !is_nan(array.flat(best)); ++i) {
    const T value = array.flat(i);
    if (is_nan(value) || (is_largest ? value > array.flat(best) : value < array.flat(best)))
      best = i;
  }
  return best;
}

/// Of two matrices.
template <class T>
Array<T> product(Place place, const Array<T>& left, const Array<T>& right) {
  if (left.shape[1] != right.shape[0])
    refuse(place, "the shapes of two arrays do not match");
  const Array<T> result = zeros<T>(place, shape(left.shape[0], right.shape[1]));
  for (Index i = 0; i < result.size(); ++i) {
    for (Index k = 0; k < left.shape[1]; ++k)
      result.data[i] += left.template at<false>(place, i / right.shape[1], k) *
                        right.template at<false>(place, k, i % right.shape[1]);
  }
  return result;
}

template <class T>
Array<Index> nonzero(Place place, const Array<T>& array) {
  Array<Index> found = zeros<Index>(place, shape(array.size()));
  found.shape[0] = 0;
  for (Index i = 0, count = array.size(); i < count; ++i) {
    if (array.flat(i))
      found.data[found.shape[0]++] = i;
  }
  return found;
}

/// Along an axis, the positions that `indices` lists.
template <class T, class Position>
Array<T> take(Place place, const Array<T>& array, int axis, const Array<Position>& indices) {
  Shape shape = shape_of(array);
  shape.extents[axis] = indices.size();
  const Array<T> result = zeros<T>(place, shape);
  for (Index k = 0; k < indices.size(); ++k)
    assign(place, result.template select<false>(place, axis, k),
           array.template select<true>(place, axis, static_cast<Index>(indices.flat(k))));
  return result;
}

inline Array<Index> arange(Place place, Index start, Index stop, Index step) {
  const Array<Index> values = zeros<Index>(place, shape(range_length(place, start, stop, step)));
  for (Index i = 0; i < values.shape[0]; ++i)
    values.data[i] = start + (i * step);
  return values;
}

template <class T>
Array<T> running_sums(Array<T> values) {
  for (Index i = 1; i < values.shape[0]; ++i)
    values.data[i] += values.data[i - 1];
  return values;
}

/// NaNs come last.
template <class T>
Array<Index> argsort(Place place, const Array<T>& array) {
  const Array<Index> order = arange(place, 0, array.size(), 1);
  std::stable_sort(order.data, order.data + order.size(), [&](Index left, Index right) {
    const T first = array.flat(left);
    const T second = array.flat(right);
    return first < second || (!is_nan(first) && is_nan(second));
  });
  return order;
}

template <class T>
Array<T> sort(Place place, const Array<T>& array) {
  assign(place, array, take(place, array, 0, argsort(place, array)));
  return array;
}

/// Where `value` belongs in a sorted array: before its equals, or after them.
template <class T, class Value>
Index search(const Array<T>& array, Value value, bool is_after) {
  Index low = 0;
  for (Index high = array.size(); low < high;) {
    const Index middle = (low + high) / 2;
    if (array.flat(middle) < value || (is_after && array.flat(middle) == value))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

template <class T>
double variance(const Array<T>& array) {
  const Index count = array.size();
  double sum = 0;
  double squares = 0;
  for (Index i = 0; i < count; ++i)
    sum += array.flat(i);
  for (Index i = 0; i < count; ++i)
    squares += power(array.flat(i) - (sum / count), 2);
  return squares / count;
}

/// A Python list of numbers is a pointer to one of these.
template <class T>
struct List : Array<T> {
  Index capacity = 0;

  void append(Place place, T value) {
    const Index length = this->shape[0];
    if (length == capacity) {
      capacity = (2 * capacity) + 4;
      T* const larger = zeros<T>(place, kernlint::shape(capacity)).data;
      this->data = std::copy_n(this->data, length, larger) - length;
    }
    this->data[this->shape[0]++] = value;
  }
};

template <class T, class... Items>
List<T>* list(Place place, Items... items) {
  auto* const made = new List<T>{array_at<T>(nullptr, shape(0), "a list")};
  (made->append(place, static_cast<T>(items)), ...);
  return made;
}

} // namespace kernlint
