// Pugh's Omega test, which decides whether linear constraints have a solution in the integers.
//
// It removes one variable at a time. Pairing each lower bound of the variable with each upper bound
// gives the "real shadow", where some number lies between the bounds, and the smaller "dark
// shadow", where some integer surely does. Only what lies between the two needs a search.
//
// Each row that is made costs a step, and all numbers have 64 bits, so the steps bound the time.
#include "analyzer/analyses/solver/linear.h"
#include "analyzer/domain/interval.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace kernlint::analyses {
namespace {

/// A coefficient for each variable, and then the constant.
using Row = llvm::SmallVector<std::int64_t, 16>;

struct Problem {
  /// Each is `== 0`.
  std::vector<Row> equalities;
  /// Each is `>= 0`.
  std::vector<Row> inequalities;
};

llvm::ArrayRef<std::int64_t> coefficients(const Row& row) {
  return llvm::ArrayRef(row).drop_back();
}

/// The least integer has no negation, so it counts as an overflow.
bool fits(Bound number) { return checked_multiply(number, -1).has_value(); }

/// `first * first_scale + second * second_scale`, unless that overflows.
std::optional<Row> combine(const Row& first, std::int64_t first_scale, const Row& second,
                           std::int64_t second_scale) {
  Row sum;
  for (const auto [left, right] : llvm::zip(first, second)) {
    const Bound term =
        checked_add(checked_multiply(left, first_scale), checked_multiply(right, second_scale));
    if (!fits(term))
      return std::nullopt;
    sum.push_back(*term);
  }
  return sum;
}

Bound value_at(const Row& row, const Sample& sample) {
  Bound sum = row.back();
  for (const auto [coefficient, value] : llvm::zip(coefficients(row), sample))
    sum = checked_add(sum, checked_multiply(coefficient, value));
  return sum;
}

/// Divides each row by its coefficients' common factor, and drops the rows with no variable. False
/// if one cannot hold.
bool normalise(std::vector<Row>& rows, bool are_equalities) {
  for (Row& row : rows) {
    std::int64_t factor = 0;
    for (const std::int64_t coefficient : coefficients(row))
      factor = coefficient == 0 || factor == 1 ? factor : std::gcd(factor, coefficient);
    const std::int64_t rest = factor == 0 ? row.back() : row.back() % factor;
    if (are_equalities ? rest != 0 : factor == 0 && rest < 0)
      return false;
    if (factor == 0)
      row.clear();
    for (std::int64_t& number : factor > 1 ? std::span(row) : std::span<std::int64_t>())
      number = *checked_floor_divide(number, factor);
  }
  std::erase_if(rows, [](const Row& row) { return row.empty(); });
  return true;
}

/// Drops the inequalities that follow from the bounds of single variables. Without that, their
/// number would square with each variable that is removed.
bool drop_implied(std::vector<Row>& rows) {
  const auto is_bound = [](const Row& row) {
    return llvm::count(coefficients(row), 0) + 2 == std::ssize(row);
  };
  std::vector<Interval> ranges(rows.empty() ? 0 : rows.front().size() - 1);
  for (const Row& row : llvm::make_filter_range(rows, is_bound)) {
    for (const auto [coefficient, range] : llvm::zip(coefficients(row), ranges)) {
      range.low = coefficient > 0 ? -row.back() : range.low;
      range.high = coefficient < 0 ? row.back() : range.high;
    }
  }
  bool can_hold = true;
  std::erase_if(rows, [&](const Row& row) {
    Interval sum{row.back(), row.back()};
    for (const auto [scale, range] : llvm::zip(coefficients(row), ranges)) {
      if (scale != 0)
        sum = sum + Interval{checked_multiply(scale > 0 ? range.low : range.high, scale),
                             checked_multiply(scale > 0 ? range.high : range.low, scale)};
    }
    can_hold &= !is_at_most(sum, -1);
    return is_at_least(sum, 0) && !is_bound(row);
  });
  return can_hold;
}

/// A row that is at least 0 and at most `width`.
struct Band {
  Row row;
  std::int64_t width = 0;
};

/// Of the sorted inequalities, the two opposite ones that leave the least room between them.
std::optional<Band> narrowest_band(const std::vector<Row>& rows) {
  std::optional<Band> narrowest;
  for (const Row& row : rows) {
    Row opposite(coefficients(row));
    std::ranges::transform(opposite, opposite.begin(), std::negate());
    const auto other = std::ranges::lower_bound(rows, opposite, std::less());
    if (other == rows.end() || coefficients(*other) != llvm::ArrayRef(opposite))
      continue;
    const Bound width = checked_add(row.back(), other->back());
    if (width && (!narrowest || *width < narrowest->width))
      narrowest = {row, *width};
  }
  return narrowest;
}

/// The inequalities, by what they say of one variable.
struct Sides {
  std::size_t variable = 0;
  std::vector<const Row*> lower;
  std::vector<const Row*> upper;
  std::vector<const Row*> others;

  /// The largest coefficient of the variable among `rows`, without its sign.
  std::int64_t steepest(const std::vector<const Row*>& rows) const {
    std::int64_t most = 0;
    for (const Row* row : rows)
      most = std::max(most, std::abs((*row)[variable]));
    return most;
  }
};

/// Prefers a variable whose two shadows are the same, and then one that leaves few rows.
Sides choose_variable(const std::vector<Row>& rows) {
  std::optional<std::tuple<std::int64_t, std::int64_t, std::size_t>> best;
  for (std::size_t variable = 0; variable + 1 < rows.front().size(); ++variable) {
    std::array<std::int64_t, 2> counts{};
    std::array<std::int64_t, 2> steepest{1, 1};
    for (const Row& row : rows) {
      const std::size_t side = row[variable] > 0 ? 0 : 1;
      counts[side] += row[variable] == 0 ? 0 : 1;
      steepest[side] = std::max(steepest[side], std::abs(row[variable]));
    }
    const std::tuple cost(std::min(steepest[0], steepest[1]),
                          (counts[0] * counts[1]) - counts[0] - counts[1], variable);
    if (counts[0] + counts[1] > 0)
      best = std::min(best.value_or(cost), cost);
  }
  Sides sides{std::get<2>(*best)};
  for (const Row& row : rows) {
    const std::int64_t coefficient = row[sides.variable];
    (coefficient > 0 ? sides.lower : coefficient < 0 ? sides.upper : sides.others).push_back(&row);
  }
  return sides;
}

/// Gives the variable a value that suits the others, if there is one.
bool extend(const Sides& sides, Sample& sample) {
  sample[sides.variable] = 0;
  Interval range;
  for (const Row* row : llvm::concat<const Row* const>(sides.lower, sides.upper)) {
    const std::int64_t coefficient = (*row)[sides.variable];
    const Bound room = checked_floor_divide(value_at(*row, sample), std::abs(coefficient));
    if (!fits(room))
      return false;
    if (coefficient > 0)
      range.low = std::max(range.low.value_or(-*room), -*room);
    else
      range.high = std::min(range.high.value_or(*room), *room);
  }
  sample[sides.variable] = nearest_to_zero(range);
  return !range.low || !range.high || *range.low <= *range.high;
}

class Omega {
public:
  Omega(std::size_t variables, std::int64_t& steps) : sample(variables), steps_(steps) {}

  /// After `Yes`, `sample` is a solution.
  Truth solve(Problem problem) {
    std::vector<Row>& rows = problem.inequalities;
    if (!spend(std::ssize(problem.equalities) + std::ssize(rows) + 1))
      return Truth::Maybe;
    if (!normalise(problem.equalities, true) || !normalise(rows, false))
      return Truth::No;
    if (!problem.equalities.empty())
      return reduce_equality(std::move(problem));
    // Of parallel rows, the tightest comes first.
    std::ranges::sort(rows, std::less());
    rows.erase(std::ranges::unique(rows, {}, coefficients).begin(), rows.end());
    if (!drop_implied(rows))
      return Truth::No;
    if (rows.empty()) {
      std::ranges::fill(sample, 0);
      return Truth::Yes;
    }
    const std::optional<Band> band = narrowest_band(rows);
    return band && band->width <= 0 ? search(problem, {*band}) : eliminate(problem, band);
  }

  Sample sample;

private:
  bool spend(std::int64_t steps) {
    if (steps > steps_)
      return false;
    steps_ -= steps;
    return true;
  }

  /// One step of Euclid's algorithm on the last equality. The variable with the least coefficient
  /// is replaced by a new one, which leaves only remainders of the other coefficients.
  Truth reduce_equality(Problem problem) {
    const Row equality = problem.equalities.back();
    const auto size = [](std::int64_t one) { return one == 0 ? INT64_MAX : std::abs(one); };
    const auto variable = static_cast<std::size_t>(
        std::ranges::min_element(equality.begin(), equality.end() - 1, {}, size) -
        equality.begin());
    const std::int64_t least = equality[variable];
    // The old variable is the new one less `shift`. With no remainders, the new one is 0.
    Row shift = equality;
    for (std::int64_t& number : shift)
      number /= least;
    shift[variable] = std::abs(least) == 1 ? 1 : 0;
    for (Row& row : llvm::concat<Row>(problem.equalities, problem.inequalities)) {
      if (row[variable] == 0)
        continue;
      std::optional<Row> replaced = combine(row, 1, shift, -row[variable]);
      if (!replaced)
        return Truth::Maybe;
      row = std::move(*replaced);
    }
    if (const Truth found = solve(std::move(problem)); found != Truth::Yes)
      return found;
    const Bound value =
        checked_add(sample[variable], checked_multiply(value_at(shift, sample), -1));
    sample[variable] = value.value_or(0);
    return value ? Truth::Yes : Truth::Maybe;
  }

  /// A row that overflows is left out. That only widens the shadow, and `extend` checks a solution.
  Truth solve_shadow(const Sides& sides, bool is_dark) {
    if (!spend(std::ssize(sides.lower) * std::ssize(sides.upper)))
      return Truth::Maybe;
    Problem shadow;
    for (const Row* row : sides.others)
      shadow.inequalities.push_back(*row);
    for (const Row* lower : sides.lower) {
      for (const Row* upper : sides.upper) {
        const std::int64_t rise = (*lower)[sides.variable];
        const std::int64_t fall = -(*upper)[sides.variable];
        std::optional<Row> row = combine(*lower, fall, *upper, rise);
        const Bound margin = is_dark ? checked_multiply(1 - rise, fall - 1) : 0;
        if (const Bound constant = row ? checked_add(row->back(), margin) : Bound();
            fits(constant)) {
          row->back() = *constant;
          shadow.inequalities.push_back(std::move(*row));
        }
      }
    }
    return solve(std::move(shadow));
  }

  Truth eliminate(const Problem& problem, const std::optional<Band>& narrowest) {
    const Sides sides = choose_variable(problem.inequalities);
    const Truth real = solve_shadow(sides, false);
    if (real != Truth::Yes || extend(sides, sample))
      return real;
    if (const Truth dark = solve_shadow(sides, true); dark != Truth::No)
      return dark == Truth::Yes && extend(sides, sample) ? Truth::Yes : Truth::Maybe;
    // A solution outside the dark shadow lies close to one of the lower bounds.
    std::vector<Band> edges;
    Bound cases = 0;
    for (const Row* lower : sides.lower) {
      const std::int64_t rise = (*lower)[sides.variable];
      edges.push_back({*lower, rise - 2 - ((rise - 1) / sides.steepest(sides.upper))});
      cases = checked_add(cases, edges.back().width + 1);
    }
    return search(problem, narrowest && (!cases || narrowest->width < *cases)
                               ? std::vector{*narrowest}
                               : edges);
  }

  /// Tries each value of each band's row.
  Truth search(const Problem& problem, const std::vector<Band>& bands) {
    for (const Band& band : bands) {
      for (std::int64_t value = 0; value <= band.width; ++value) {
        const Bound constant = checked_add(band.row.back(), -value);
        if (!fits(constant))
          return Truth::Maybe;
        Problem fixed{{band.row}, problem.inequalities};
        fixed.equalities.back().back() = *constant;
        if (const Truth found = solve(std::move(fixed)); found != Truth::No)
          return found;
      }
    }
    return Truth::No;
  }

  std::int64_t& steps_;
};

} // namespace

Truth find_sample(const System& system, std::int64_t& steps, Sample& sample) {
  const std::size_t count = system.columns.size();
  Problem problem;
  const auto add = [&](const System::Row& row) {
    Row& dense = (row.is_equality ? problem.equalities : problem.inequalities).emplace_back(count);
    for (const auto& [column, coefficient] : row.terms)
      dense[column] += coefficient;
    dense.push_back(row.constant);
  };
  for (unsigned column = 0; column < count; ++column) {
    const auto [low, high] = system.columns[column];
    if (fits(low))
      add({{{column, 1}}, -*low});
    if (fits(high))
      add({{{column, -1}}, *high});
  }
  std::ranges::for_each(system.rows, add);
  Omega omega(count, steps);
  const Truth exists = omega.solve(std::move(problem));
  sample = std::move(omega.sample);
  return exists;
}

} // namespace kernlint::analyses
