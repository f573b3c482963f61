// What is known of a tile of booleans: comparisons of polynomials that hold wherever it is true.
#pragma once

#include "analyzer/domain/shape.h"
#include "analyzer/domain/size.h"
#include "analyzer/source/source_file.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::analyses {

/// It holds where `value` is negative.
struct Literal {
  Size value;
  Span span;
  /// It is written with `<=` or `>=`.
  bool is_inclusive = false;

  bool operator==(const Literal& other) const { return value == other.value; }
};

struct Mask {
  /// These hold in each lane in which it is true.
  std::vector<Literal> literals;
  /// It is true wherever they all hold.
  bool is_exact = false;

  /// Makes it the conjunction of the two.
  void add(const Mask& other) {
    for (const Literal& literal : other.literals) {
      if (!llvm::is_contained(literals, literal))
        literals.push_back(literal);
    }
    is_exact &= other.is_exact;
  }

  Mask negated() const {
    if (!is_exact || literals.size() != 1)
      return {};
    const Literal& only = literals.front();
    return {{{-1 - only.value, only.span, !only.is_inclusive}}, true};
  }
};

/// A literal of the form `index < extent`, where the index rises with one lane.
struct Limit {
  std::size_t lane;
  Size index;
  Size extent;

  /// How many lanes a tile of this shape has along that axis, which it must have.
  Size tile(const Shape& shape) const { return shape[shape.size() - 1 - lane]; }
};

} // namespace kernlint::analyses
