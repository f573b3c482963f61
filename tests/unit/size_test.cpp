// Symbolic arithmetic against brute force, on seeded random expressions.
#include "analyzer/domain/size.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

namespace kernlint {
namespace {

using Point = std::array<std::int64_t, 3>;

/// A size, and its value at each point by plain arithmetic. A division by zero leaves no value.
struct Sample {
  Size size;
  std::vector<std::optional<std::int64_t>> values;
};

std::optional<std::int64_t> compute(unsigned op, std::int64_t left, std::int64_t right) {
  if (op >= 5 && right == 0)
    return std::nullopt;
  const auto quotient = [&] {
    return static_cast<std::int64_t>(
        std::floor(static_cast<double>(left) / static_cast<double>(right)));
  };
  switch (op) {
  case 0: return left + right;
  case 1: return left - right;
  case 2: return left * right;
  case 3: return std::min(left, right);
  case 4: return std::max(left, right);
  case 5: return quotient();
  default: return left - (quotient() * right);
  }
}

class SizeProperty : public testing::TestWithParam<unsigned> {
protected:
  SizeProperty() {
    for (const std::int64_t n : {0, 1, 2, 3, 7, 12})
      for (const std::int64_t m : {1, 2, 3, 5})
        for (const std::int64_t k : {-5, -1, 0, 1, 4})
          points.push_back({n, m, k});
  }

  Sample leaf() {
    const std::size_t pick = random() % 5;
    const std::int64_t constant = static_cast<std::int64_t>(random() % 9) - 3;
    Sample sample{pick < 3 ? symbols[pick] : constant, {}};
    for (const Point& point : points)
      sample.values.emplace_back(pick < 3 ? point[pick] : constant);
    return sample;
  }

  Sample expression(int depth) {
    if (depth == 0 || random() % 5 == 0)
      return leaf();
    const Sample left = expression(depth - 1);
    const Sample right = expression(depth - 1);
    const unsigned op = random() % 7;
    const Size a = left.size;
    const Size b = right.size;
    const std::array sizes{a + b,       a - b, a * b, min(a, b), max(a, b), floor_divide(a, b),
                           modulo(a, b)};
    Sample sample{sizes[op], {}};
    for (std::size_t at = 0; at < points.size(); ++at) {
      const bool defined = left.values[at] && right.values[at];
      sample.values.push_back(defined ? compute(op, *left.values[at], *right.values[at])
                                      : std::nullopt);
    }
    return sample;
  }

  std::mt19937 random{GetParam()};
  SizeTable table;
  std::array<Size, 3> symbols{table.symbol("n", {.low = 0}), table.symbol("m", {1, 5}),
                              table.symbol("k")};
  std::vector<Point> points;
};

TEST_P(SizeProperty, SimplifyingKeepsTheValueAndTheRangeHoldsIt) {
  int checked = 0;
  for (int round = 0; round < 300; ++round) {
    const Sample sample = expression(3);
    const Interval range = range_of(sample.size);
    for (std::size_t at = 0; at < points.size() && !sample.size.is_unknown(); ++at) {
      const auto expected = sample.values[at];
      if (!expected)
        continue;
      const Size actual = substitute(sample.size, [&](AtomId id) {
        return id < 3 ? std::optional<Size>(points[at][id]) : std::nullopt;
      });
      ASSERT_EQ(actual.constant(), expected) << to_string(sample.size);
      ASSERT_LE(range.low.value_or(*expected), *expected) << to_string(sample.size);
      ASSERT_GE(range.high.value_or(*expected), *expected) << to_string(sample.size);
      ++checked;
    }
  }
  EXPECT_GT(checked, 20000);
}

TEST_P(SizeProperty, DecidedComparisonsHoldEverywhere) {
  int decided = 0;
  for (int round = 0; round < 1500; ++round) {
    const Sample left = expression(2);
    const Sample right = expression(2);
    const Truth is_equal = equal(left.size, right.size);
    const Truth is_less = less(left.size, right.size);
    decided += is_less != Truth::Maybe ? 1 : 0;
    for (std::size_t at = 0; at < points.size(); ++at) {
      if (!left.values[at] || !right.values[at])
        continue;
      const std::string pair = to_string(left.size) + " and " + to_string(right.size);
      ASSERT_NE(is_equal, truth_of(left.values[at] != right.values[at])) << pair;
      ASSERT_NE(is_less, truth_of(left.values[at] >= right.values[at])) << pair;
    }
  }
  EXPECT_GT(decided, 150);
}

INSTANTIATE_TEST_SUITE_P(Seeds, SizeProperty, testing::Values(1, 2, 3, 4));

TEST(Size, EqualFormsAreEqual) {
  SizeTable table;
  const Size n = table.symbol("n", {.low = 0});
  const Size m = table.symbol("m", {.low = 1});
  EXPECT_EQ((n + 1) * (n - 1), (n * n) - 1);
  EXPECT_EQ(floor_divide(n * m, m), n);
  EXPECT_EQ(modulo((n * 8) + 3, 4), 3);
  EXPECT_EQ(equal(n, m), Truth::Maybe);
}

TEST(Size, TheNextPowerOfTwo) {
  SizeTable table;
  const Size n = table.symbol("n", {3, 100});
  const Size block = next_power_of_two(n);
  EXPECT_EQ(next_power_of_two(block), block);
  EXPECT_EQ(range_of(block).low, 4);
  EXPECT_EQ(range_of(block).high, 128);
  for (const auto& [value, power] : {std::pair(3, 4), {64, 64}, {65, 128}}) {
    const Size there = substitute(block, [&](AtomId id) {
      return id == n.atom() ? std::optional<Size>(value) : std::nullopt;
    });
    EXPECT_EQ(there, power);
  }
  EXPECT_TRUE(next_power_of_two(INT64_MAX).is_unknown());
}

TEST(Size, OverflowAndDivisionByZeroAreUnknown) {
  EXPECT_TRUE((Size(INT64_MAX) + 1).is_unknown());
  EXPECT_TRUE(floor_divide(INT64_MIN, -1).is_unknown());
  EXPECT_TRUE(modulo(1, 0).is_unknown());
  EXPECT_EQ(equal(Size::unknown(), Size::unknown()), Truth::Maybe);
}

} // namespace
} // namespace kernlint
