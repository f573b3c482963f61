// NumPy's arrays for emitted kernels: views with strides, and a check of every subscript.
#pragma once

#include <kernlint/scalars.h>

namespace kernlint {

constexpr int max_rank = 7;
/// A bound of a slice that is left out.
constexpr Index absent = INT64_MIN;

template <class T>
struct Array {
  T* data = nullptr;
  const char* name = "";
  int rank = 0;
  Index shape[max_rank] = {};
  Index strides[max_rank] = {};
  /// For messages: the axis of the whole array that each of these is. A vector's is -1.
  std::int8_t axes[max_rank] = {};

  KERNLINT_FUNCTION void copy_axis(int axis, const Array& from, int its_axis) {
    shape[axis] = from.shape[its_axis];
    strides[axis] = from.strides[its_axis];
    axes[axis] = from.axes[its_axis];
  }

  KERNLINT_FUNCTION Index size() const {
    Index count = 1;
    for (int axis = 0; axis < rank; ++axis)
      count *= shape[axis];
    return count;
  }

  /// With `wraps`, a negative index counts from the end.
  template <bool wraps>
  KERNLINT_FUNCTION Index offset(Place place, int axis, Index index) const {
    const Index position = wraps && index < 0 ? index + shape[axis] : index;
    if (position < 0 || position >= shape[axis])
      overrun(place, name, axes[axis], index, shape[axis]);
    return position * strides[axis];
  }

  template <bool wraps, class... Indices>
  KERNLINT_FUNCTION T& at(Place place, Indices... indices) const {
    T* element = data;
    [[maybe_unused]] int axis = 0;
    ((element += offset<wraps>(place, axis++, static_cast<Index>(indices))), ...);
    return *element;
  }

  /// In C's order, and unchecked.
  KERNLINT_FUNCTION T& flat(Index position) const {
    T* element = data;
    for (int axis = rank - 1; axis >= 0; position /= shape[axis--])
      element += position % shape[axis] * strides[axis];
    return *element;
  }

  template <bool wraps>
  KERNLINT_FUNCTION Array select(Place place, int axis, Index index) const {
    Array part = *this;
    part.data += offset<wraps>(place, axis, index);
    for (--part.rank; axis < part.rank; ++axis)
      part.copy_axis(axis, *this, axis + 1);
    return part;
  }

  /// Python's slice is clipped to its axis, and Kokkos's is not.
  template <bool clips>
  KERNLINT_FUNCTION Array slice(Place place, int axis, Index start, Index stop, Index step) const {
    const Index extent = shape[axis];
    const Index least = step < 0 ? -1 : 0;
    const auto bound = [&](Index given, Index otherwise) {
      if (!clips && given != absent && (given < 0 || given > extent))
        overrun(place, name, axes[axis], given < 0 ? given : given - 1, extent);
      return given == absent ? otherwise
                             : min(max(given < 0 ? given + extent : given, least), extent + least);
    };
    start = bound(start, step < 0 ? extent - 1 : 0);
    Array part = *this;
    part.data += start * strides[axis];
    part.shape[axis] = range_length(place, start, bound(stop, step < 0 ? -1 : extent), step);
    part.strides[axis] *= step;
    return part;
  }

  KERNLINT_FUNCTION Array new_axis(int axis) const {
    Array wider = *this;
    for (int later = wider.rank++; later > axis; --later)
      wider.copy_axis(later, *this, later - 1);
    wider.shape[axis] = 1;
    return wider;
  }

  KERNLINT_FUNCTION Array transposed() const {
    Array turned = *this;
    for (int axis = 0; axis < rank; ++axis)
      turned.copy_axis(axis, *this, rank - 1 - axis);
    return turned;
  }

  /// For messages: memory is called after the first variable that holds it.
  KERNLINT_FUNCTION Array named(const char* variable) const {
    Array same = *this;
    same.name = *name == '\0' ? variable : name;
    return same;
  }
};

struct Shape {
  int rank = 0;
  Index extents[max_rank] = {};
};

template <class... Extents>
KERNLINT_FUNCTION Shape shape(Extents... extents) {
  return {sizeof...(extents), {static_cast<Index>(extents)...}};
}

template <class T>
KERNLINT_FUNCTION Shape shape_of(const Array<T>& array) {
  Shape result{array.rank};
  for (int axis = 0; axis < array.rank; ++axis)
    result.extents[axis] = array.shape[axis];
  return result;
}

/// Contiguous, in C's order.
template <class T>
KERNLINT_FUNCTION Array<T> array_at(T* data, const Shape& shape, const char* name = "") {
  Array<T> array{data, name, shape.rank};
  Index stride = 1;
  for (int axis = shape.rank - 1; axis >= 0; stride *= shape.extents[axis--]) {
    array.shape[axis] = shape.extents[axis];
    array.strides[axis] = stride;
    array.axes[axis] = static_cast<std::int8_t>(shape.rank == 1 ? -1 : axis);
  }
  return array;
}

template <class T>
KERNLINT_FUNCTION Array<T> fill(const Array<T>& array, T value) {
  for (Index i = 0, count = array.size(); i < count; ++i)
    array.flat(i) = value;
  return array;
}

/// The view of `array` in which its flat axes, and those that it lacks, repeat to fill `shape`.
template <class T>
KERNLINT_FUNCTION Array<T> broadcast(Place place, const Array<T>& array, const Shape& shape) {
  Array<T> wide = array_at(array.data, shape, array.name);
  for (int axis = min(shape.rank - array.rank, 0); axis < shape.rank; ++axis) {
    const int own = axis - (shape.rank - array.rank);
    const Index extent = own < 0 ? 1 : array.shape[own];
    if (extent != 1 && (axis < 0 || extent != shape.extents[axis]))
      refuse(place, "the shapes of two arrays do not match");
    if (axis >= 0)
      wide.strides[axis] = extent == 1 ? 0 : array.strides[own];
  }
  return wide;
}

} // namespace kernlint
