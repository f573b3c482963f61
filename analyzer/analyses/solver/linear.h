// Systems of linear constraints over the integers.
#pragma once

#include "analyzer/domain/size.h"

#include <llvm/ADT/SmallVector.h>

namespace kernlint::analyses {

struct System {
  /// `constant + sum(coefficient * column) >= 0`, or `== 0`.
  struct Row {
    llvm::SmallVector<std::pair<unsigned, std::int64_t>, 4> terms;
    std::int64_t constant = 0;
    bool is_equality = false;
  };
  std::vector<Interval> columns;
  std::vector<Row> rows;
};

/// One value for each column.
using Sample = std::vector<std::int64_t>;

// linear.cpp
std::int64_t nearest_to_zero(Interval range);
/// Tightens the columns by the rows. False if that shows there is no solution.
bool propagate(System& system);
/// Gives each column in turn a value near 0, or at an end of its range. It may miss a solution.
std::optional<Sample> guess(System system);

/// The part that the columns' own ranges do not settle. `kept` gets the old position of each
/// column.
System core_of(const System& system, std::vector<unsigned>& kept);

// omega.cpp
/// Whether there is a solution, which is then put into `sample`. It is `Maybe` only if `steps` run
/// out, or a number outgrows 64 bits.
Truth find_sample(const System& system, std::int64_t& steps, Sample& sample);

} // namespace kernlint::analyses
