// Makes formulas linear, and tries the alternatives of each `or` in turn.
#include "analyzer/analyses/solver/solver.h"

#include "analyzer/analyses/solver/linear.h"
#include "analyzer/domain/interval.h"
#include "analyzer/support/budget.h"

#include <limits>

namespace kernlint::analyses {
namespace {

constexpr int max_cases = 64;
constexpr std::int64_t max_steps_for_one = 3'000;

/// The constraints so far. Each product of atoms is one column.
struct Case {
  System system;
  std::map<Monomial, unsigned> columns;
  std::vector<Formula> choices;
  SizeTable* table = nullptr;
  bool is_exact = true;

  void add(const Formula& formula) {
    if (formula.kind() == Formula::Kind::All)
      std::ranges::for_each(formula.parts(), [&](const Formula& part) { add(part); });
    else if (formula.kind() == Formula::Kind::Any)
      choices.push_back(formula);
    else
      add_row(formula.size(), formula.kind() == Formula::Kind::Zero);
  }

private:
  void add_row(Size size, bool is_equality) {
    // The least integer has no negation.
    constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
    if (size.is_unknown() || size.constant() || size.offset() == least)
      return;
    table = size.polynomial()->table;
    System::Row row{.constant = size.offset(), .is_equality = is_equality};
    for (const auto& [monomial, coefficient] : size.terms()) {
      if (coefficient == least)
        return;
      row.terms.emplace_back(column_of(monomial), coefficient);
    }
    system.rows.push_back(std::move(row));
  }

  unsigned column_of(const Monomial& monomial) {
    const auto [entry, is_new] = columns.try_emplace(monomial, system.columns.size());
    if (is_new) {
      const Size size = table->intern({{monomial, 1}});
      system.columns.push_back(range_of(size));
      is_exact &= monomial.size() == 1;
      if (monomial.size() == 1)
        define(size, table->atom(monomial.front()));
    }
    return entry->second;
  }

  void define(Size self, const Atom& atom) {
    const Size left = atom.left;
    const Size right = atom.right;
    const bool divides = atom.kind == Atom::Kind::FloorDivide || atom.kind == Atom::Kind::Modulo;
    if (divides && is_at_least(range_of(right), 1)) {
      const Size rest = left - (floor_divide(left, right) * right);
      add_row(rest, false);
      add_row(right - 1 - rest, false);
      if (atom.kind == Atom::Kind::Modulo)
        add_row(self - rest, true);
    } else if (atom.kind == Atom::Kind::Min || atom.kind == Atom::Kind::Max) {
      const Size sign = atom.kind == Atom::Kind::Min ? 1 : -1;
      add_row((left - self) * sign, false);
      add_row((right - self) * sign, false);
      add(Formula::equal(self, left) || Formula::equal(self, right));
    } else {
      if (atom.kind == Atom::Kind::PowerOfTwo)
        add_row(self - left, false);
      is_exact &= atom.kind == Atom::Kind::Symbol;
    }
  }
};

class Search {
public:
  explicit Search(std::int64_t& steps) : steps_(steps) {}

  Solution run(Case known) {
    steps_ -= std::ssize(known.system.rows) + 1;
    if (!propagate(known.system))
      return {Truth::No};
    if (exceeds(steps_ <= 0 || ++cases_ > max_cases, Budget::SolverSteps))
      return {};
    if (known.choices.empty())
      return finish(known);
    // The question itself comes last, and decides the most.
    const Formula choice = known.choices.back();
    known.choices.pop_back();
    Solution result{Truth::No};
    for (const Formula& alternative : choice.parts()) {
      Case next = known;
      next.add(alternative);
      Solution found = run(std::move(next));
      if (found.exists == Truth::Yes || !found.values.empty())
        return found;
      result.exists = found.exists == Truth::No ? result.exists : Truth::Maybe;
    }
    return result;
  }

private:
  Solution finish(const Case& known) {
    std::vector<unsigned> kept;
    const System core = core_of(known.system, kept);
    steps_ -= std::ssize(core.columns) * std::ssize(core.rows) / 4;
    std::optional<Sample> found = guess(core);
    if (!found) {
      // One hard question must leave steps for the others.
      std::int64_t share = std::min(steps_ / 2, max_steps_for_one);
      steps_ -= share;
      const Truth exists = find_sample(core, share, found.emplace());
      steps_ += share;
      if (exists != Truth::Yes)
        return {exists};
    }
    Sample sample;
    std::ranges::transform(known.system.columns, std::back_inserter(sample), nearest_to_zero);
    for (const auto& [column, value] : llvm::zip(kept, *found))
      sample[column] = value;
    Solution solution{known.is_exact ? Truth::Yes : Truth::Maybe};
    for (const auto& [monomial, column] : known.columns) {
      if (monomial.size() == 1)
        solution.values[monomial.front()] = sample[column];
    }
    return solution;
  }

  std::int64_t& steps_;
  int cases_ = 0;
};

} // namespace

Solution Solver::solve(std::span<const Formula> formulas) {
  steps_ -= std::ssize(formulas);
  if (std::ranges::any_of(formulas, &Formula::is_false))
    return {Truth::No};
  if (exceeds(is_spent(), Budget::SolverSteps))
    return {};
  Case known;
  for (const Formula& formula : formulas)
    known.add(formula);
  return Search(steps_).run(std::move(known));
}

} // namespace kernlint::analyses
