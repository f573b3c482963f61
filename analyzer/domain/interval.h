// Checked integer arithmetic, and intervals built on it. A bound that overflows becomes infinite.
#pragma once

#include "analyzer/domain/size.h"

#include <algorithm>

namespace kernlint {

using Bound = std::optional<std::int64_t>;

inline Bound checked_add(Bound left, Bound right) {
  std::int64_t sum = 0;
  return left && right && !__builtin_add_overflow(*left, *right, &sum) ? Bound(sum) : Bound();
}

inline Bound checked_multiply(Bound left, Bound right) {
  std::int64_t product = 0;
  return left && right && !__builtin_mul_overflow(*left, *right, &product) ? Bound(product)
                                                                           : Bound();
}

inline Bound checked_floor_divide(Bound left, std::int64_t right) {
  if (!left || right == 0)
    return std::nullopt;
  if (right == -1)
    return checked_multiply(left, -1);
  const bool rounded_up = *left % right != 0 && (*left < 0) != (right < 0);
  return (*left / right) - (rounded_up ? 1 : 0);
}

inline Bound checked_power_of_two(Bound least) {
  Bound power = least ? Bound(1) : Bound();
  while (power && power < least)
    power = checked_multiply(power, 2);
  return power;
}

inline bool is_at_least(Interval range, std::int64_t bound) {
  return range.low && *range.low >= bound;
}

inline bool is_at_most(Interval range, std::int64_t bound) {
  return range.high && *range.high <= bound;
}

inline Interval operator-(Interval range) {
  return {checked_multiply(range.high, -1), checked_multiply(range.low, -1)};
}

inline Interval operator+(Interval left, Interval right) {
  return {checked_add(left.low, right.low), checked_add(left.high, right.high)};
}

inline Interval operator*(Interval left, Interval right) {
  if (is_at_least(left, 0) && is_at_least(right, 0))
    return {checked_multiply(left.low, right.low).value_or(0),
            checked_multiply(left.high, right.high)};
  if (!is_at_least(left, 0) && is_at_most(left, 0) && is_at_least(-left, 0))
    return -(-left * right);
  if (!is_at_least(right, 0) && is_at_most(right, 0) && is_at_least(-right, 0))
    return -(left * -right);
  return {};
}

} // namespace kernlint
