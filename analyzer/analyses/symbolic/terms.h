// Scalar operations on symbolic values. Integers are taken not to overflow.
#pragma once

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

struct Term {
  Size number = Size::unknown();
  /// What holds where it is true, and where it is false.
  Formula if_true;
  Formula if_false;
  /// It rests on a load, or on an opaque operation.
  bool is_opaque = false;
  /// It is 0 or 1.
  bool is_flag = false;
};

/// What holds where `term` has this truth value.
Formula when(const Term& term, bool truth);

struct Operand {
  Term term;
  /// It is unsigned, and the subtraction that gave it may have wrapped around.
  bool may_wrap = false;
};

/// The number of the result is unknown where no `Size` expresses it.
Term compute(ir::Operator op, DType type, const Operand& left, const Operand& right);
Term convert(const Term& term, DType type);
/// The values of an integer type of 8 or 16 bits. Wider types are taken to hold any number.
Interval range_of_type(DType type);

} // namespace kernlint::analyses
