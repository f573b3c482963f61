// Whether formulas can all hold at once, with three answers.
#pragma once

#include "analyzer/analyses/symbolic/formula.h"

namespace kernlint::analyses {

struct Solution {
  /// `Maybe` if the budget ran out, or if a product of symbols had to be taken as any number.
  Truth exists = Truth::Maybe;
  /// By symbol. Beside `Maybe` they are a guess, if there are any.
  std::map<AtomId, std::int64_t> values;
};

/// All its questions share one budget. That counts steps and not time, so answers repeat.
class Solver {
public:
  explicit Solver(std::int64_t steps) : steps_(steps) {}

  Solution solve(std::span<const Formula> formulas);
  bool is_spent() const { return steps_ <= 0; }

private:
  std::int64_t steps_;
};

} // namespace kernlint::analyses
