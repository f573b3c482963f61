// Broadcasting and slicing of symbolic shapes against brute force.
#include "analyzer/domain/shape.h"

#include <gtest/gtest.h>

#include <random>

namespace kernlint {
namespace {

using Extents = std::vector<std::int64_t>;

/// The symbols `n` and `m` are the first two atoms of their table.
Extents at(const Shape& shape, std::int64_t n, std::int64_t m) {
  Extents extents;
  for (const Size size : shape) {
    const Size value = substitute(size, [&](AtomId id) {
      return id < 2 ? std::optional<Size>(id == 0 ? n : m) : std::nullopt;
    });
    extents.push_back(value.constant().value_or(-99));
  }
  return extents;
}

std::optional<Extents> numpy_broadcast(Extents left, Extents right) {
  const std::size_t rank = std::max(left.size(), right.size());
  left.insert(left.begin(), rank - left.size(), 1);
  right.insert(right.begin(), rank - right.size(), 1);
  for (std::size_t axis = 0; axis < rank; ++axis) {
    if (left[axis] == 1)
      left[axis] = right[axis];
    else if (right[axis] != 1 && right[axis] != left[axis])
      return std::nullopt;
  }
  return left;
}

TEST(Shape, BroadcastingAgreesWithBruteForce) {
  SizeTable table;
  const Size n = table.symbol("n", {.low = 0});
  const Size m = table.symbol("m", {.low = 0});
  const Shape pool{1, 1, 2, 3, n, n, m, n + 1, n * m, n * 2};
  std::mt19937 random(7);
  const auto pick = [&] {
    Shape shape(random() % 4);
    for (Size& extent : shape)
      extent = pool[random() % pool.size()];
    return shape;
  };
  int conflicts = 0;
  int results = 0;
  for (int round = 0; round < 4000; ++round) {
    const Shape left = pick();
    const Shape right = pick();
    const auto conflict = broadcast_conflict(left, right);
    for (std::int64_t point = 0; point < 25; ++point) {
      const auto concrete = [&](const Shape& shape) { return at(shape, point / 5, point % 5); };
      const auto expected = numpy_broadcast(concrete(left), concrete(right));
      if (conflict && concrete(left)[conflict->left] != 1 &&
          concrete(right)[conflict->right] != 1) {
        ASSERT_FALSE(expected) << to_string(left) << to_string(right);
        ++conflicts;
      } else if (expected) {
        ASSERT_EQ(concrete(broadcast(left, right)), *expected)
            << to_string(left) << to_string(right);
        ++results;
      }
    }
  }
  EXPECT_GT(conflicts, 2000);
  EXPECT_GT(results, 20000);
}

std::int64_t python_slice_length(std::int64_t extent, std::optional<std::int64_t> start,
                                 std::optional<std::int64_t> stop, std::int64_t step) {
  const std::int64_t first = step > 0 ? 0 : -1;
  const std::int64_t last = first + extent;
  const auto clip = [&](std::int64_t bound) {
    return std::clamp(bound < 0 ? bound + extent : bound, first, last);
  };
  const std::int64_t end = stop ? clip(*stop) : step > 0 ? last : first;
  std::int64_t index = start ? clip(*start) : step > 0 ? first : last;
  std::int64_t count = 0;
  for (; step > 0 ? index < end : index > end; index += step)
    ++count;
  return count;
}

TEST(Shape, SliceLengthsAgreeWithBruteForce) {
  SizeTable table;
  const Size n = table.symbol("n", {.low = 0});
  table.symbol("m");
  const std::vector<std::optional<std::int64_t>> bounds{std::nullopt, -7, -2, -1, 0, 1, 3, 9};
  int checked = 0;
  for (const auto start : bounds) {
    for (const auto stop : bounds) {
      for (const std::int64_t step : {1, 2, 3, -1, -2}) {
        const Size length = slice_length(n, start, stop, step);
        for (std::int64_t extent = 0; extent < 9 && !length.is_unknown(); ++extent, ++checked)
          ASSERT_EQ(at({length}, extent, 0)[0], python_slice_length(extent, start, stop, step));
      }
    }
  }
  EXPECT_GT(checked, 1700);
}

} // namespace
} // namespace kernlint
