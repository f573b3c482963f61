// Where the shape analysis of `parallel=True` breaks an operation that NumPy allows.
#pragma once

#include "analyzer/frameworks/numba/facts.h"

namespace kernlint::numba {

struct BrokenBroadcast {
  enum class Kind : std::uint8_t {
    /// An operand comes from `reshape`, whose tuple holds a -1.
    MinusOne,
    /// An in-place operator gets an array of lower rank.
    LowerRank,
    /// A store or an in-place operator would have to stretch an extent of 1.
    StretchedWrite,
    /// An expression would have to stretch an extent of 1 that the analysis cannot see.
    UnseenUnit,
  };

  Kind kind;
  Span reshape;
  /// For a stretch: `narrow` has the extent of 1 where `wide` has `extent`. Both point into the
  /// operation.
  const ShapedOperand* narrow = nullptr;
  const ShapedOperand* wide = nullptr;
  Unit unit = Unit::No;
  Size extent;
};

std::optional<BrokenBroadcast> find_broken_broadcast(const ArrayOperation& operation);

} // namespace kernlint::numba
