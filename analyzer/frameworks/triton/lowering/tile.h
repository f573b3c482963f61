// The type of a run-time value of a kernel: a scalar or a tile. Constexprs are Python's own values.
#pragma once

#include "analyzer/frameworks/triton/facts.h"
#include "analyzer/ir/kernel.h"
#include "analyzer/python/evaluator/values/value.h"

namespace kernlint::triton {

/// Every body has these: a value of which nothing is known, and the memory that it may point into.
inline constexpr ir::OpId unknown_op{0};
inline constexpr ir::BufferId unknown_buffer{0};

inline const Shape scalar_shape;

/// What a parameter gets from the launch.
struct Passed {
  std::string_view parameter;
  /// Null in a lowering that launches share.
  python::Value value;
  Condition is_none = Condition::False;
  /// It is an integer that Triton makes a constexpr if it is 1.
  bool is_specialized = false;
};

struct Tile {
  /// Of a pointer, what it points to.
  DType dtype;
  /// Null if it is not known. Equal shapes are one pointer: see `shape_of`.
  const Shape* shape = nullptr;
  /// Otherwise it may be a constexpr, or no tile at all.
  bool is_run_time = false;
  /// The parameter or the assignment that made it a run-time value.
  Span source;
  bool is_parameter = false;
  /// Its value, in case it is a constexpr after all.
  Size constant = Size::unknown();
  /// It is a sum or a product with this quotient in it, and so no integer whatever its dtype is.
  Span quotient;

  bool is_pointer = false;
  bool is_block_pointer = false;
  /// The parameter that it points into, or would if it were a pointer.
  ir::BufferId buffer = unknown_buffer;
  /// Not null while it is a parameter, unchanged.
  const Passed* passed = nullptr;
  ir::OpId op = unknown_op;

  bool is_scalar() const { return shape && shape->empty(); }
  bool is_block() const { return shape && !shape->empty(); }
  bool has_buffer() const { return buffer != unknown_buffer; }
  Type type(Span span) const {
    return {dtype, shape ? std::optional(*shape) : std::nullopt, is_pointer, span};
  }
  /// It is a run-time value if `operand` is one.
  void depend_on(const Tile& operand) {
    if (operand.is_run_time && !is_run_time)
      std::tie(is_run_time, source, is_parameter) =
          std::tie(operand.is_run_time, operand.source, operand.is_parameter);
  }
};

/// What a number or a bool becomes at run time, with its value as `constant`.
Tile type_of_constant(python::Context& cx, python::Value value);
/// Whether it is an unknown value that arithmetic gave, and so a number or a tile.
bool is_computed(python::Value value);

/// The type of an arithmetic result. A constexpr's dtype is weak.
DType promoted(DType left, DType right, bool divides);

} // namespace kernlint::triton
