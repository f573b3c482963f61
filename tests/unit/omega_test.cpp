#include "analyzer/analyses/solver/linear.h"

#include <gtest/gtest.h>

#include <random>

namespace kernlint::analyses {
namespace {

bool solves(const System& system, const Sample& sample) {
  return std::ranges::all_of(system.rows, [&](const System::Row& row) {
    std::int64_t sum = row.constant;
    for (const auto& [column, coefficient] : row.terms)
      sum += coefficient * sample[column];
    return row.is_equality ? sum == 0 : sum >= 0;
  });
}

bool has_solution(const System& system, Sample start = {}) {
  if (start.size() == system.columns.size())
    return solves(system, start);
  const Interval range = system.columns[start.size()];
  for (start.push_back(*range.low); start.back() <= *range.high; ++start.back()) {
    if (has_solution(system, start))
      return true;
  }
  return false;
}

System random_system(unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
  };
  System system;
  for (int left = between(1, 4); left > 0; --left)
    system.columns.push_back({between(-5, 0), between(0, 5)});
  for (int left = between(1, 4); left > 0; --left) {
    System::Row row{.constant = between(-20, 20), .is_equality = between(0, 5) == 0};
    for (unsigned column = 0; column < system.columns.size(); ++column)
      row.terms.emplace_back(column, between(-11, 11));
    system.rows.push_back(row);
    // A thin slab holds many real points and few integer ones.
    for (auto& term : row.terms)
      term.second = -term.second;
    row = {row.terms, between(0, 6) - row.constant};
    if (between(0, 1) == 0)
      system.rows.push_back(row);
  }
  return system;
}

TEST(Omega, AgreesWithTryingEveryPoint) {
  std::array<int, 2> counts{};
  for (unsigned seed = 0; seed < 4000; ++seed) {
    const System system = random_system(seed);
    std::int64_t steps = 10'000'000;
    Sample sample;
    const bool expected = has_solution(system);
    ASSERT_EQ(find_sample(system, steps, sample), expected ? Truth::Yes : Truth::No) << seed;
    ++counts[expected ? 1 : 0];
    if (!expected)
      continue;
    ASSERT_TRUE(solves(system, sample)) << seed;
    for (std::size_t i = 0; i < sample.size(); ++i)
      ASSERT_TRUE(system.columns[i].low <= sample[i] && sample[i] <= system.columns[i].high);
  }
  EXPECT_GT(std::ranges::min(counts), 1000);
}

// 27 <= 11x + 13y <= 45 and -10 <= 7x - 9y <= 4 hold for some real numbers.
const System thin{{{}, {}},
                  {{{{0, 11}, {1, 13}}, -27},
                   {{{0, -11}, {1, -13}}, 45},
                   {{{0, 7}, {1, -9}}, 10},
                   {{{0, -7}, {1, 9}}, 4}}};

TEST(Omega, NeedsNoBoundsOnItsColumns) {
  std::int64_t steps = 10'000;
  Sample sample;
  EXPECT_EQ(find_sample(thin, steps, sample), Truth::No);
}

TEST(Omega, GivesUpWhenItsStepsRunOut) {
  std::int64_t steps = 12;
  Sample sample;
  EXPECT_EQ(find_sample(thin, steps, sample), Truth::Maybe);
  EXPECT_GE(steps, 0);
}

TEST(Omega, GivesUpWhereANumberOverflows) {
  constexpr std::int64_t huge = std::int64_t{1} << 40;
  // x = huge * y, y = huge * z and z >= 1.
  const System system{{{}, {}, {1, std::nullopt}},
                      {{{{0, 1}, {1, -huge}}, 0, true}, {{{1, 1}, {2, -huge}}, 0, true}}};
  std::int64_t steps = 10'000;
  Sample sample;
  EXPECT_EQ(find_sample(system, steps, sample), Truth::Maybe);
}

} // namespace
} // namespace kernlint::analyses
