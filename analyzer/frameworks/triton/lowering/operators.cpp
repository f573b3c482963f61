#include "analyzer/assumptions/triton.h"
#include "analyzer/frameworks/triton/lowering/compiler.h"

namespace kernlint::triton {
namespace {

using ast::BinaryOp;
using ast::CompareOp;

/// `//` and `%` are C's.
ir::Operator operator_for(BinaryOp op) {
  switch (op) {
  case BinaryOp::Add: return ir::Operator::Add;
  case BinaryOp::Subtract: return ir::Operator::Subtract;
  case BinaryOp::Multiply: return ir::Operator::Multiply;
  case BinaryOp::Divide: return ir::Operator::Divide;
  case BinaryOp::FloorDivide: return ir::Operator::TruncateDivide;
  case BinaryOp::Modulo: return ir::Operator::TruncateModulo;
  case BinaryOp::ShiftLeft: return ir::Operator::ShiftLeft;
  case BinaryOp::ShiftRight: return ir::Operator::ShiftRight;
  case BinaryOp::BitAnd: return ir::Operator::BitAnd;
  case BinaryOp::BitOr: return ir::Operator::BitOr;
  case BinaryOp::BitXor: return ir::Operator::BitXor;
  default: return ir::Operator::Power;
  }
}

ir::Operator operator_for(CompareOp op) {
  switch (op) {
  case CompareOp::Equal: return ir::Operator::Equal;
  case CompareOp::Less: return ir::Operator::Less;
  case CompareOp::LessEqual: return ir::Operator::LessEqual;
  case CompareOp::Greater: return ir::Operator::Greater;
  case CompareOp::GreaterEqual: return ir::Operator::GreaterEqual;
  default: return ir::Operator::NotEqual;
  }
}

/// Whether the host code asks `isinstance` of the argument that the pointer is.
bool has_tested_type(const Compiler& k, const Tile& pointer) {
  return pointer.passed && pointer.passed->value.as<Unknown>() &&
         std::ranges::any_of(k.cx.knowledge.questions, [&](const auto& entry) {
           const auto& [subject, other, what] = entry.first;
           return subject == pointer.passed->value.data && what == "isinstance";
         });
}

void move_pointer(Compiler& k, Tile& result, const Tile& pointer, const Tile& offset, Span span) {
  result.buffer = pointer.buffer;
  result.is_pointer = pointer.is_pointer;
  result.dtype = pointer.is_pointer ? pointer.dtype : DType();
  if (!pointer.is_pointer || !offset.dtype.is_float() || offset.is_pointer ||
      (has_tested_type(k, pointer) && rely_on(assumptions::tested_argument_is_a_number, span)))
    return;
  k.reject(span, FloatOffset{span, offset.type(span)});
  result.quotient = {};
}

Value on_tiles(Compiler& k, BinaryOp op, const Values& operands, Span span) {
  const Tile left = as_tile(k, operands[0]);
  const Tile right = as_tile(k, operands[1]);
  if (op == BinaryOp::MatMul && (left.is_run_time || right.is_run_time))
    return unsupported(k, {Construct::MatMul, span});
  if (op == BinaryOp::Power && (left.is_run_time || right.is_run_time))
    return unsupported(k, {Construct::Power, span});
  Tile result = broadcast_all(k, operands, span);
  result.dtype =
      promoted(left.dtype, right.dtype, op == BinaryOp::Divide || op == BinaryOp::Modulo);
  if (op == BinaryOp::Divide && result.dtype.is_known() && !result.dtype.is_float())
    result.dtype = dtypes::float32;
  if (left.is_pointer || right.is_pointer ||
      (op >= BinaryOp::ShiftLeft && op <= BinaryOp::ShiftRight &&
       left.dtype != right.dtype.strong()))
    result.dtype = {};
  if (op <= BinaryOp::Divide)
    result.quotient = op == BinaryOp::Divide ? span : left.quotient.or_else(right.quotient);
  const bool is_left = left.is_pointer || (left.has_buffer() && !right.is_pointer);
  if ((op == BinaryOp::Add || (op == BinaryOp::Subtract && is_left && !right.is_pointer)) &&
      (is_left || right.is_pointer || right.has_buffer()))
    move_pointer(k, result, is_left ? left : right, is_left ? right : left, span);
  return emit(k, ir::Compute{operator_for(op), {left.op, right.op}}, result, span);
}

Value compare_constants(Compiler& k, CompareOp op, const Values& pair, Span span) {
  const Value holds = as_static(k, compare(k.cx, op, pair[0], pair[1], span));
  const auto* truth = holds.as<Bool>();
  if (truth && decide(k.cx, truth->holds) != Truth::Maybe)
    return holds;
  const bool is_order = operator_for(op) >= ir::Operator::Less;
  const auto is_size = [](Value one) { return one.as<Number>() || one.as<Tuple>(); };
  if (!is_size(pair[0]) && !is_size(pair[1]) && !is_order)
    return holds;
  k.has_size_tests = true;
  std::ranges::for_each(pair, [&](Value one) { need_numbers(k, one); });
  if (op == CompareOp::Equal || op == CompareOp::NotEqual)
    breaks(k, {Requirement::Kind::Undecided, size_if_integer(k.cx, pair[0]),
               size_if_integer(k.cx, pair[1])});
  return holds;
}

/// An argument that is `None` is a constexpr.
Condition is_none_here(Compiler& k, const Tile& tile, Value value) {
  if (tile.passed)
    return tile.passed->value ? test_for_none(k.cx, tile.passed->value) : tile.passed->is_none;
  return tile.is_run_time ? Condition::False : question(k.cx, value.data, nullptr, "is None");
}

} // namespace

Tile broadcast_all(Compiler& k, const Values& operands, Span span) {
  Tile result{.shape = &scalar_shape};
  Value widest;
  for (const Value operand : operands) {
    const Tile* tile = tile_in(operand);
    if (tile)
      result.depend_on(*tile);
    if ((!tile && is_static(k, operand) && !operand.as<Tuple>()) || (tile && tile->is_scalar()))
      continue;
    if (!tile || !tile->shape || !result.shape) {
      result.shape = nullptr;
    } else if (result.is_scalar() || result.shape == tile->shape) {
      result.shape = tile->shape;
    } else if (fail_to_broadcast(k, *result.shape, *tile->shape)) {
      Type so_far = tile_in(widest)->type(widest.origin);
      so_far.shape = *std::exchange(result.shape, nullptr);
      k.reject(span,
               ShapeMisfit{ShapeMisfit::Kind::Broadcast, span, so_far, tile->type(operand.origin)});
    } else {
      result.shape = shape_of(k, broadcast(*result.shape, *tile->shape));
    }
    widest = operand;
  }
  return result;
}

Value apply_binary(Compiler& k, BinaryOp op, Value left, Value right, Span span) {
  return each_of(k, {left, right}, span, [&](const Values& pair) {
    if (tile_in(pair[0]) || tile_in(pair[1]))
      return on_tiles(k, op, pair, span);
    const Value result = binary(k.cx, op, pair[0], pair[1], span);
    const auto* number = result.as<Number>();
    if (!result.as<Unknown>() &&
        (!number || (number->integer.is_unknown() && !number->dtype.is_float())))
      std::ranges::for_each(pair, [&](Value one) { need_numbers(k, one); });
    return is_static(k, pair[0]) && is_static(k, pair[1]) ? as_static(k, result) : result;
  });
}

Value apply_unary(Compiler& k, ast::UnaryOp op, Value operand, Span span) {
  using ast::UnaryOp;
  return each(k, operand, span, [&](Value one) {
    const Tile* tile = tile_in(one);
    if (!tile)
      return as_static(k, unary(k.cx, op, one, span));
    Tile result = broadcast_all(k, {one}, span);
    result.dtype = op == UnaryOp::Not ? dtypes::boolean : tile->dtype;
    const ir::Operator own = op == UnaryOp::Not     ? ir::Operator::Not
                             : op == UnaryOp::Minus ? ir::Operator::Negate
                             : op == UnaryOp::Plus  ? ir::Operator::Cast
                                                    : ir::Operator::Invert;
    return emit(k, ir::Compute{own, {tile->op}}, result, span);
  });
}

Value apply_comparison(Compiler& k, CompareOp op, Value left, Value right, Span span) {
  Context& cx = k.cx;
  return each_of(k, {left, right}, span, [&](const Values& pair) {
    const Tile* tile = tile_in(pair[0]) ? tile_in(pair[0]) : tile_in(pair[1]);
    if (!tile)
      return compare_constants(k, op, pair, span);
    if (op == CompareOp::Is || op == CompareOp::IsNot || pair[1].as<None>()) {
      const Condition holds =
          pair[1].as<None>() ? is_none_here(k, *tile, pair[0]) : cx.conditions.flag();
      const bool is_positive = op == CompareOp::Is || op == CompareOp::Equal;
      return boolean(cx, is_positive ? holds : cx.conditions.negate(holds), span);
    }
    Tile result = broadcast_all(k, pair, span);
    result.dtype = dtypes::boolean;
    return emit(k, ir::Compute{operator_for(op), operands_of(k, pair)}, result, span);
  });
}

} // namespace kernlint::triton
