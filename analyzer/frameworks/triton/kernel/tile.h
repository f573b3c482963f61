// A run-time value of a kernel: a scalar or a block. Constexprs are Python's own values.
//
// The elements of a block are described once, in terms of a symbol for the lane along each axis.
// Axes count from the last, so that broadcasting needs no renaming.
#pragma once

#include "analyzer/frameworks/triton/facts.h"
#include "analyzer/python/evaluator/values/value.h"

#include <llvm/ADT/SmallVector.h>

namespace kernlint::triton {

/// It holds where `value` is negative.
struct Literal {
  Size value;
  Span span;
  /// It is written with `<=` or `>=`.
  bool is_inclusive = false;
  bool operator==(const Literal& other) const { return value == other.value; }
};

/// What holds in each lane in which a boolean is true.
struct Mask {
  std::vector<Literal> literals;
  /// It is true wherever they all hold.
  bool is_exact = false;
};

/// What a block holds in the lanes where `bound` does not hold.
struct Padding {
  Literal bound;
  /// Absent if it is only known not to be 0.
  std::optional<double> value;
  Span origin;
  /// The other lanes hold data as it was loaded.
  bool is_raw = false;
};

/// A load that a value is computed from.
struct Flow {
  /// Its position among the accesses.
  std::size_t access;
  /// Doing it twice is not the same as doing it once.
  bool is_changed = false;
  bool operator==(const Flow&) const = default;
};

struct Tile {
  /// Of a pointer, what it points to.
  DType dtype;
  std::optional<Shape> shape;
  /// Otherwise it may be a constexpr, or no tile at all.
  bool is_run_time = false;
  /// The parameter or the variable that made it one.
  Span source;
  bool is_parameter = false;

  /// An integer's value, or a pointer's offset.
  Size index = Size::unknown();
  Mask mask;
  std::vector<Padding> padding;
  /// A bit for each axis of the grid that it depends on.
  unsigned ids = 0;
  llvm::SmallVector<Flow, 4> loads;
  /// The product that overflows in it, and the largest value of that.
  Span overflow;
  std::int64_t largest = 0;
  /// It comes of this maximum or minimum over padded lanes.
  Span extreme;
  /// It is a sum or a product with this quotient in it, and so no integer whatever its dtype is.
  Span quotient;

  bool is_pointer = false;
  /// The parameter that it points into, or would if it were a pointer; or -1.
  int base = -1;
  /// Only a block pointer has these.
  std::optional<Shape> strides;
  /// The launch's argument, while it is that unchanged.
  python::Value host;

  bool is_scalar() const { return shape && shape->empty(); }
  bool is_block() const { return shape && !shape->empty(); }
  Type type(Span span) const { return {dtype, shape, is_pointer, span}; }
};

/// The terms with one of these symbols anywhere in them.
Size terms_with(Size value, llvm::function_ref<bool(AtomId)> is_wanted);
bool mentions(Size value, Size symbol);

/// Adds what `from` depends on.
void depend(Tile& tile, const Tile& from, bool changes);
Mask both(Mask left, const Mask& right);
Mask negated(const Mask& mask);

/// The type of an arithmetic result. A constexpr's dtype is weak.
DType promoted(DType left, DType right, bool divides);

} // namespace kernlint::triton
