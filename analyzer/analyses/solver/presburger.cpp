// The one file that includes MLIR.
#include "analyzer/analyses/solver/linear.h"

#include <limits>
#include <mlir/Analysis/Presburger/IntegerRelation.h>

namespace kernlint::analyses {

std::optional<Sample> find_sample(const System& system) {
  using namespace mlir::presburger;
  const auto count = static_cast<unsigned>(system.columns.size());
  IntegerPolyhedron points(PresburgerSpace::getSetSpace(count));
  for (unsigned column = 0; column < count; ++column) {
    const auto [low, high] = system.columns[column];
    if (low)
      points.addBound(low == high ? BoundType::EQ : BoundType::LB, column, *low);
    if (high && low != high)
      points.addBound(BoundType::UB, column, *high);
  }
  for (const System::Row& row : system.rows) {
    llvm::SmallVector<std::int64_t> coefficients(count + 1);
    for (const auto& [column, coefficient] : row.terms)
      coefficients[column] = coefficient;
    coefficients.back() = row.constant;
    row.is_equality ? points.addEquality(coefficients) : points.addInequality(coefficients);
  }
  const auto found = points.findIntegerSample();
  if (!found)
    return std::nullopt;
  using Limits = std::numeric_limits<std::int64_t>;
  Sample sample;
  for (const llvm::DynamicAPInt& value : *found)
    sample.push_back(value > Limits::max()   ? Limits::max()
                     : value < Limits::min() ? Limits::min()
                                             : static_cast<std::int64_t>(value));
  return sample;
}

} // namespace kernlint::analyses
