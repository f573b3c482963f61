// The shapes and dtypes of arithmetic.
#include "analyzer/python/evaluator/arrays/arrays.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using ast::BinaryOp;

DType common_in_jax(DType left, DType right) {
  left = narrowed_for_jax(left);
  right = narrowed_for_jax(right);
  if (left.category() > right.category())
    std::swap(left, right);
  // Unlike NumPy, JAX never widens a float to hold an integer.
  if (!left.is_inexact() && right.is_inexact())
    return right;
  const DType common = common_type(left, right);
  return common.is_integer() && common.bits > std::max(left.bits, right.bits) && common.bits == 64
             ? dtypes::int32
             : common;
}

DType common(Operand left, Operand right, Backend backend) {
  DType a = left.dtype;
  DType b = right.dtype;
  if (a.weak && !b.weak)
    std::swap(a, b);
  if (a.kind == DType::Kind::Symbol)
    return a == b || (b.weak && b.category() <= 1) ? a : DType();
  if (!a.is_known() || !b.is_known())
    return {};
  if (a.weak) {
    const DType wider = a.category() >= b.category() ? a : b;
    return backend == Backend::Jax ? narrowed_for_jax(wider) : wider;
  }
  // Only NumPy widens a float to hold an integer.
  if (!b.weak && backend == Backend::Unknown && a.is_inexact() != b.is_inexact())
    return {};
  if (!b.weak)
    return backend == Backend::Jax ? common_in_jax(a, b) : common_type(a, b);
  if (b.category() <= a.category())
    return backend == Backend::Jax ? narrowed_for_jax(a) : a;
  if (a.is_float())
    return common_type(a, {DType::Kind::Complex, 64});
  const DType wider = default_dtype(b.category(), backend);
  return backend == Backend::Jax ? wider.weakened() : wider;
}

/// Shapes of one unknown rank, such as those of `x[1:]` and `x[:-1]`, pair their first axes.
OpenShape* broadcast_open(Context& cx, const std::vector<OpenShape*>& shapes) {
  if (shapes.size() == 1)
    return shapes.front();
  if (shapes.size() > 2 || !shapes[0] || !shapes[1] || shapes[0]->rank != shapes[1]->rank)
    return nullptr;
  const Size first = broadcast_extent(axis_of(cx, *shapes[0], 0), axis_of(cx, *shapes[1], 0));
  OpenShape& result = cx.open_shapes.emplace_back(OpenShape{.rank = shapes[0]->rank});
  if (!first.is_unknown())
    result.axes.emplace(0, first);
  return &result;
}

} // namespace

Operand operand_of(Context& cx, Value value) {
  if (value.as<Unknown>() && !is_array(value))
    return {};
  const ArrayType type = array_type(cx, value);
  return {type.dtype, type.backend, !type.shape || !type.shape->empty(),
          !type.shape && least_rank(type) == 0};
}

DType narrowed_for_jax(DType dtype) {
  if (dtype.bits == (dtype.kind == DType::Kind::Complex ? 128 : 64))
    dtype.bits /= 2;
  return dtype;
}

DType default_dtype(int category, Backend backend) {
  if (category == 0)
    return dtypes::boolean;
  if (backend == Backend::Unknown)
    return {};
  const int bits = (backend == Backend::Jax ? 32 : 64) * (category == 3 ? 2 : 1);
  constexpr std::array kinds{DType::Kind::Signed, DType::Kind::Float, DType::Kind::Complex};
  return {kinds.at(category - 1), static_cast<std::uint8_t>(bits)};
}

DType common_dtype(Context& cx, Operand left, Operand right) {
  if (in_compiled_code(cx))
    return common_type(left.dtype, right.dtype);
  return common(left, right, std::max(left.backend, right.backend));
}

DType promote(Context& cx, BinaryOp op, Operand left, Operand right) {
  if (const auto own = cx.dialect ? cx.dialect->promote(op, left, right) : std::nullopt)
    return *own;
  const Backend backend = std::max(left.backend, right.backend);
  const DType dtype = common(left, right, backend);
  if (op == BinaryOp::Divide && !dtype.is_inexact()) {
    const DType quotient = dtype.is_known() ? default_dtype(2, backend) : DType();
    return dtype.weak ? quotient.weakened() : quotient;
  }
  if (dtype.is_bool() && backend == Backend::Python && op < BinaryOp::BitAnd)
    return dtypes::int64.weakened();
  // These have no version for bools.
  if (dtype.is_bool() && op >= BinaryOp::FloorDivide && op <= BinaryOp::ShiftRight)
    return backend == Backend::Jax ? dtypes::int32 : DType();
  // JAX raises to a Python integer by multiplying, so a bool becomes an integer that is not weak.
  if (op == BinaryOp::Power && left.dtype.is_bool() && dtype.is_integer())
    return dtype.strong();
  return dtype;
}

Value elementwise(Context& cx, const Values& operands, DType dtype, Span span) {
  ArrayType result{dtype, Shape(), nullptr, Backend::Python};
  bool has_array = false;
  bool has_unknown = false;
  bool is_traced = false;
  bool fits = true;
  std::int64_t rank = 0;
  Span widest;
  std::vector<OpenShape*> open;
  for (const Value operand : operands) {
    const ArrayType type = array_type(cx, operand);
    is_traced |= operand.as<Unknown>() && operand.as<Unknown>()->is_traced;
    if (fits && type.shape && cannot_broadcast(*result.shape, *type.shape)) {
      refuse(
          cx,
          {Misfit::Kind::Broadcast, span, {*result.shape, widest}, {*type.shape, operand.origin}});
      fits = false;
    }
    widest = least_rank(type) > rank ? operand.origin : widest;
    rank = std::max(rank, least_rank(type));
    has_array |= is_array(operand) || (type.shape && !type.shape->empty());
    has_unknown |= !type.shape || operand.as<Unknown>();
    result.backend = std::max(result.backend, type.backend);
    if (type.shape)
      result.shape = broadcast(*result.shape, *type.shape);
    else if (std::ranges::find(open, type.open) == open.end())
      open.push_back(type.open);
  }
  if (!open.empty() || !fits) {
    result.open = result.shape->empty() ? broadcast_open(cx, open) : nullptr;
    if (!result.open && rank > 0)
      result.open = &new_open_shape(cx, {}, rank);
    result.shape.reset();
  }
  if (has_array || !has_unknown)
    return make_array(cx, std::move(result), span);
  return make(cx,
              Unknown{.is_traced = is_traced,
                      .is_none = Condition::False,
                      .shape = result.open,
                      .operands = cx.data.copy<Value>(operands)},
              span);
}

Value matrix_product(Context& cx, Value left, Value right, Span span) {
  const ArrayType a = array_type(cx, left);
  const ArrayType b = array_type(cx, right);
  ArrayType result{promote(cx, BinaryOp::Multiply, operand_of(cx, left), operand_of(cx, right))};
  result.backend = std::max(a.backend, b.backend);
  if (a.shape && b.shape && !a.shape->empty() && !b.shape->empty()) {
    const AxisPair axes = contracted_axes(*a.shape, *b.shape);
    const auto batch = [](const Shape& shape) {
      return Shape(shape.begin(), shape.end() - std::min<std::ptrdiff_t>(2, std::ssize(shape)));
    };
    const bool contracts = equal((*a.shape)[axes.left], (*b.shape)[axes.right]) != Truth::No;
    if (contracts && !cannot_broadcast(batch(*a.shape), batch(*b.shape)))
      result.shape = matmul(*a.shape, *b.shape);
    else
      refuse(cx, {Misfit::Kind::Product, span, {*a.shape, left.origin}, {*b.shape, right.origin}});
  }
  return make_array(cx, std::move(result), span);
}

} // namespace kernlint::python
