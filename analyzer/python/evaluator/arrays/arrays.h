// Values as arrays: their shapes, their dtypes, and what operators and subscripts make of them.
#pragma once

#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/values/knowledge.h"

namespace kernlint::python {

/// What the current path knows of a value as an array. A number has rank 0.
struct ArrayType {
  DType dtype;
  std::optional<Shape> shape;
  /// Where `shape` is absent, what may yet be learned of it. May be null.
  OpenShape* open = nullptr;
  Backend backend = Backend::Unknown;
};

// arrays.cpp

/// Whether it is an array, has an array's attributes, or was used as one.
bool is_array(Value value);
/// Whether `value += x` keeps its identity and shape.
bool changes_in_place(Context& cx, Value value);
/// Nested lists and tuples count as the array that they would make.
ArrayType array_type(Context& cx, Value value);
/// A `Number` if the rank is 0.
Value make_array(Context& cx, ArrayType type, Span span);
/// `shape`, `ndim`, `size` or `dtype`.
Value describe_array(Context& cx, Value array, std::string_view name, Span span);

OpenShape& new_open_shape(Context& cx, std::string name = {}, std::int64_t least_rank = 0);
/// How many axes it has for certain.
std::int64_t least_rank(const ArrayType& type);
std::optional<Shape> resolve(Context& cx, OpenShape& open);
Size axis_of(Context& cx, OpenShape& open, std::int64_t axis);
Size extent_of(Context& cx, Value array, std::int64_t axis);
Value shape_tuple(Context& cx, const Shape& shape, Span span);
/// The array of no dtype whose shape an argument such as `n` or `(n, 3)` gives.
ArrayType shape_argument(Context& cx, Value value);
/// The dtype that an argument names, in the array library `backend`.
DType dtype_argument(Context& cx, Value value, Backend backend);
/// Forgets the length and the items of something that may have been changed in place.
void forget_contents(Unknown& opaque);

// elementwise.cpp

Operand operand_of(Context& cx, Value value);
/// The dtype that the library gives a Python number of this `category`.
DType default_dtype(int category, Backend backend);
/// The dtype that holds both operands, as in `max(a, b)` or `array([a, b])`.
DType common_dtype(Context& cx, Operand left, Operand right);
DType promote(Context& cx, ast::BinaryOp op, Operand left, Operand right);
/// A new value with the shape that the operands broadcast to: `Number`, `Array` or `Unknown`.
Value elementwise(Context& cx, const Values& operands, DType dtype, Span span);
Value matrix_product(Context& cx, Value left, Value right, Span span);

/// As JAX has it unless 64-bit types are enabled.
DType narrowed_for_jax(DType dtype);

// events.cpp, layouts.cpp
/// Whether it is a float or a complex number, or an array of them, even of unknown width.
bool is_fractional(Context& cx, Value value);
/// Whether NumPy's function of that name may give a view of its argument.
bool is_view_function(std::string_view name);
/// Gives the NumPy array that the event made its layout.
void note_layout(Context& cx, const Event& event);

// indexing.cpp

/// The entries of a subscript, with what each is made of. Nothing if one is not understood.
struct Indices {
  std::vector<Index> entries;
  Values values;
};
std::optional<Indices> indices_of(Context& cx, Value index);
Value array_item(Context& cx, Value array, Value index, Span span);

} // namespace kernlint::python
