#include "analyzer/domain/condition.h"

#include <gtest/gtest.h>

#include <random>

namespace kernlint {
namespace {

TEST(Conditions, AgreeWithTruthTables) {
  Conditions conditions;
  std::vector<std::pair<Condition, std::uint16_t>> formulas;
  for (const std::uint16_t table : {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00})
    formulas.emplace_back(conditions.flag(), table);
  std::mt19937 random(3);
  while (formulas.size() < 400) {
    const auto [left, left_table] = formulas[random() % formulas.size()];
    const auto [right, right_table] = formulas[random() % formulas.size()];
    formulas.emplace_back(conditions.either(left, right), left_table | right_table);
    formulas.emplace_back(conditions.without(left, right), left_table & ~right_table);
  }
  for (const auto& [left, left_table] : formulas) {
    for (const auto& [right, right_table] : formulas) {
      ASSERT_EQ(left == right, left_table == right_table);
      ASSERT_EQ(conditions.implies(left, right), (left_table & ~right_table) == 0);
      ASSERT_EQ(conditions.overlap(left, right), (left_table & right_table) != 0);
      ASSERT_EQ(conditions.both(conditions.simplify(left, right), right),
                conditions.both(left, right));
    }
  }
}

} // namespace
} // namespace kernlint
