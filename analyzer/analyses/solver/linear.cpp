// The cheap arithmetic that settles most questions before the Omega test runs.
#include "analyzer/analyses/solver/linear.h"

#include "analyzer/domain/interval.h"

#include <numeric>

namespace kernlint::analyses {
namespace {

/// Tightens by `sign * row >= 0`. Gives whether anything changed, or nothing if it cannot hold.
std::optional<bool> tighten(std::vector<Interval>& columns, const System::Row& row,
                            std::int64_t sign) {
  const auto most = [&](unsigned column, std::int64_t scale) {
    return checked_multiply(scale > 0 ? columns[column].high : columns[column].low, scale);
  };
  Bound total = row.constant * sign;
  int unbounded = 0;
  for (const auto& [column, coefficient] : row.terms) {
    const Bound term = most(column, coefficient * sign);
    unbounded += term ? 0 : 1;
    total = checked_add(total, term.value_or(0));
  }
  if (!total || unbounded > 1)
    return false;
  if (unbounded == 0 && *total < 0)
    return std::nullopt;
  bool has_changed = false;
  for (const auto& [column, coefficient] : row.terms) {
    const std::int64_t scale = coefficient * sign;
    const Bound own = most(column, scale);
    const Bound room = checked_floor_divide(
        checked_add(total, checked_multiply(own.value_or(0), -1)), std::abs(scale));
    if ((own && unbounded > 0) || !checked_multiply(room, -1))
      continue;
    Interval& range = columns[column];
    const Interval before = range;
    if (scale > 0)
      range.low = std::max(range.low.value_or(-*room), -*room);
    else
      range.high = std::min(range.high.value_or(*room), *room);
    if (range.low && range.high && *range.low > *range.high)
      return std::nullopt;
    has_changed |= range.low != before.low || range.high != before.high;
  }
  return has_changed;
}

bool is_divisible(const System& system, const System::Row& row) {
  std::int64_t divisor = 0;
  Bound rest = row.constant;
  for (const auto& [column, coefficient] : row.terms) {
    const Interval& range = system.columns[column];
    if (range.low && range.low == range.high)
      rest = checked_add(rest, checked_multiply(range.low, coefficient));
    else
      divisor = std::gcd(divisor, coefficient);
  }
  return !rest || divisor == 0 || *rest % divisor == 0;
}

bool holds(const System::Row& row, const Sample& sample) {
  Bound sum = row.constant;
  for (const auto& [column, coefficient] : row.terms)
    sum = checked_add(sum, checked_multiply(sample[column], coefficient));
  return row.is_equality ? sum == 0 : sum >= 0;
}

} // namespace

bool propagate(System& system) {
  constexpr int max_rounds = 6;
  bool has_changed = true;
  for (int round = 0; has_changed && round < max_rounds; ++round) {
    has_changed = false;
    for (const System::Row& row : system.rows) {
      const auto above = tighten(system.columns, row, 1);
      const auto below = above && row.is_equality ? tighten(system.columns, row, -1) : above;
      if (!below || (row.is_equality && !is_divisible(system, row)))
        return false;
      has_changed |= *above || *below;
    }
  }
  return true;
}

std::int64_t nearest_to_zero(Interval range) {
  return range.low > 0 ? *range.low : std::min<std::int64_t>(range.high.value_or(0), 0);
}

System core_of(const System& system, std::vector<unsigned>& kept) {
  System core;
  for (const System::Row& row : system.rows) {
    Interval sum{row.constant, row.constant};
    for (const auto& [column, coefficient] : row.terms) {
      const Interval scaled{checked_multiply(system.columns[column].low, std::abs(coefficient)),
                            checked_multiply(system.columns[column].high, std::abs(coefficient))};
      sum = sum + (coefficient > 0 ? scaled : -scaled);
    }
    if (is_at_least(sum, 0) && (!row.is_equality || is_at_most(sum, 0)))
      continue;
    System::Row& copy = core.rows.emplace_back(row);
    for (auto& [column, coefficient] : copy.terms) {
      const auto position = static_cast<unsigned>(std::ranges::find(kept, column) - kept.begin());
      if (position == kept.size()) {
        kept.push_back(column);
        core.columns.push_back(system.columns[column]);
      }
      column = position;
    }
  }
  return core;
}

std::optional<Sample> guess(System system) {
  Sample sample;
  for (std::size_t column = 0; column < system.columns.size(); ++column) {
    const std::vector<Interval> before = system.columns;
    const Interval range = before[column];
    const std::int64_t least = nearest_to_zero(range);
    const auto fits = [&](std::int64_t value) {
      system.columns = before;
      system.columns[column] = {value, value};
      return (range.low == value && range.high == value) || propagate(system);
    };
    if (!fits(least) && !fits(range.high.value_or(least)) && !fits(range.low.value_or(least)))
      return std::nullopt;
    sample.push_back(*system.columns[column].low);
  }
  const bool fits =
      std::ranges::all_of(system.rows, [&](const System::Row& row) { return holds(row, sample); });
  return fits ? std::optional(sample) : std::nullopt;
}

} // namespace kernlint::analyses
