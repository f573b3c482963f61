// Python's arithmetic, as Numba compiles it.
#pragma once

#include <cmath>
#include <kernlint/events.h>
#include <limits>
#include <type_traits>

namespace kernlint {

// In a parallel loop Numba follows NumPy, where an integer divided by zero is zero.

template <class T>
KERNLINT_FUNCTION T floor_modulo(T left, T right) {
  T rest = 0;
  if constexpr (std::is_floating_point_v<T>)
    rest = std::fmod(left, right);
  else if (right != 0 && !(std::is_signed_v<T> && right == T(-1)))
    rest = left % right;
  if constexpr (std::is_signed_v<T>)
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
  else
    return rest;
}

template <class T>
KERNLINT_FUNCTION T floor_divide(T left, T right) {
  if constexpr (std::is_floating_point_v<T>) {
    return right == 0 ? left / right : std::round((left - floor_modulo(left, right)) / right);
  } else if constexpr (std::is_signed_v<T>) {
    if (right == 0 || right == -1)
      return left * right;
    return (left / right) - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
  } else {
    return right == 0 ? 0 : left / right;
  }
}

/// For C's division, which traps.
template <class T>
KERNLINT_FUNCTION T divisor(Place place, T value) {
  if (value == 0)
    refuse(place, "it divides an integer by zero");
  return value;
}

template <class T>
KERNLINT_FUNCTION T power(T base, Index exponent) {
  T result = 1;
  T square = base;
  for (Index rest = exponent; rest != 0; rest /= 2, square *= square)
    result *= rest % 2 != 0 ? square : T(1);
  if constexpr (std::is_floating_point_v<T>)
    return exponent < 0 ? 1 / result : result;
  else
    return exponent < 0 && base != 1 && base != T(-1) ? 0 : result;
}

template <class T>
KERNLINT_FUNCTION T absolute(T value) {
  if constexpr (std::is_signed_v<T>)
    return value <= 0 ? T(0) - value : value;
  else
    return value;
}

KERNLINT_FUNCTION bool is_nan(double value) { return std::isnan(value); }

template <class T>
KERNLINT_FUNCTION T sign(T value) {
  return value > 0 ? T(1) : value == 0 || is_nan(value) ? value : T(-1);
}

/// Python's `min` and `max`, which keep the first beside a NaN.
template <class T>
KERNLINT_FUNCTION T min(T left, T right) {
  return right < left ? right : left;
}
template <class T>
KERNLINT_FUNCTION T max(T left, T right) {
  return right > left ? right : left;
}

/// NumPy's, which keep the NaN.
template <class T>
KERNLINT_FUNCTION T minimum(T left, T right) {
  return right < left || is_nan(right) ? right : left;
}
template <class T>
KERNLINT_FUNCTION T maximum(T left, T right) {
  return right > left || is_nan(right) ? right : left;
}

/// How many values `range(start, stop, step)` has.
KERNLINT_FUNCTION Index range_length(Place place, Index start, Index stop, Index step) {
  if (step == 0)
    refuse(place, "the step of a range is zero");
  return max<Index>(-floor_divide<Index>(start - stop, step), 0);
}

/// An item of a tuple.
template <class T, class... Rest>
KERNLINT_FUNCTION T pick(Place place, Index position, T first, Rest... rest) {
  const T items[] = {first, rest...};
  const Index count = 1 + sizeof...(rest);
  if (position < -count || position >= count)
    refuse(place, "a tuple's index is out of range");
  return items[position < 0 ? position + count : position];
}

} // namespace kernlint
