#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"

namespace kernlint::python {
namespace {

using ast::BinaryOp;
using ast::Collection;

ir::Operator operator_for(const Context& cx, BinaryOp op) {
  using enum ir::Operator;
  const bool truncates = cx.dialect && cx.dialect->truncates();
  switch (op) {
  case BinaryOp::Add: return Add;
  case BinaryOp::Subtract: return Subtract;
  case BinaryOp::Multiply:
  case BinaryOp::MatMul: return Multiply;
  case BinaryOp::Divide: return Divide;
  case BinaryOp::FloorDivide: return truncates ? TruncateDivide : FloorDivide;
  case BinaryOp::Modulo: return truncates ? TruncateModulo : FloorModulo;
  case BinaryOp::Power: return Power;
  case BinaryOp::ShiftLeft: return ShiftLeft;
  case BinaryOp::ShiftRight: return ShiftRight;
  case BinaryOp::BitAnd: return BitAnd;
  case BinaryOp::BitOr: return BitOr;
  case BinaryOp::BitXor: break;
  }
  return BitXor;
}

Size power(Size base, Size exponent) {
  constexpr std::int64_t max_exponent = 62;
  const auto count = exponent.constant();
  if (!count || *count < 0 || *count > max_exponent)
    return Size::unknown();
  Size result = 1;
  for (std::int64_t i = 0; i < *count; ++i)
    result = result * base;
  return result;
}

/// `value & mask`, which is a remainder if `mask` is one less than a power of two.
Size low_bits(Size value, Size mask) {
  const std::int64_t bits = mask.constant().value_or(0);
  return bits > 0 && bits < INT64_MAX && (bits & (bits + 1)) == 0 ? modulo(value, bits + 1)
                                                                  : Size::unknown();
}

Size integer_result(const Context& cx, BinaryOp op, Size left, Size right) {
  const bool rounds_down = !(cx.dialect && cx.dialect->truncates()) ||
                           (less(left, 0) == Truth::No && less(right, 0) == Truth::No);
  const bool are_constant = left.constant() && right.constant();
  switch (op) {
  case BinaryOp::Add: return left + right;
  case BinaryOp::Subtract: return left - right;
  case BinaryOp::Multiply: return left * right;
  case BinaryOp::FloorDivide: return rounds_down ? floor_divide(left, right) : Size::unknown();
  case BinaryOp::Modulo: return rounds_down ? modulo(left, right) : Size::unknown();
  case BinaryOp::Power: return power(left, right);
  case BinaryOp::ShiftLeft: return left * power(2, right);
  case BinaryOp::ShiftRight: return floor_divide(left, power(2, right));
  case BinaryOp::BitAnd:
    return are_constant ? left.offset() & right.offset() : low_bits(left, right);
  case BinaryOp::BitOr: return are_constant ? left.offset() | right.offset() : Size::unknown();
  case BinaryOp::BitXor: return are_constant ? left.offset() ^ right.offset() : Size::unknown();
  case BinaryOp::Divide:
  case BinaryOp::MatMul: break;
  }
  return Size::unknown();
}

Value join_sequences(Context& cx, Value left, Value right, Span span) {
  const Value items = with_items(cx, left, [&](const Tuple& first) {
    return with_items(
        cx, right, [&](const Tuple& second) { return make(cx, concatenate(first, second), span); });
  });
  const bool is_list = left.as<Container>() || right.as<Container>();
  return is_list && items ? container(cx, Collection::List, items, span) : items;
}

Value repeat(Context& cx, Value sequence, Value count, Span span) {
  const auto times = as_constant(cx, count);
  const Value items = with_items(cx, sequence, [&](const Tuple& once) {
    Tuple all{.is_open =
                  !times || exceeds(*times > std::int64_t{max_items}, Budget::ContainerSize)};
    for (std::int64_t i = all.is_open ? 1 : *times; i > 0; --i)
      all = concatenate(std::move(all), once);
    return make(cx, std::move(all), span);
  });
  return sequence.as<Container>() && items ? container(cx, Collection::List, items, span) : items;
}

/// An operator with an operand that is no number or array, or null.
Value on_objects(Context& cx, BinaryOp op, Value left, Value right, Span span) {
  // An unknown operand may be an array, but not beside a sequence of things other than numbers.
  const auto holds_objects = [&](Value sequence) {
    return std::ranges::any_of(known_items(cx, sequence).value_or(Values()), &Value::as<Record>);
  };
  const auto joins = [&](Value one, Value other) {
    return is_sequence(one) && (is_sequence(other) || (other.as<Unknown>() && holds_objects(one)));
  };
  const auto repeats = [&](Value one, Value count) {
    return is_sequence(one) &&
           (is_scalar(cx, count) || (count.as<Unknown>() && holds_objects(one)));
  };
  if (op == BinaryOp::Add && (joins(left, right) || joins(right, left)))
    return join_sequences(cx, left, right, span);
  if (op == BinaryOp::Multiply && repeats(left, right))
    return repeat(cx, left, right, span);
  if (op == BinaryOp::Multiply && repeats(right, left))
    return repeat(cx, right, left, span);
  if (op == BinaryOp::BitOr && is_container(left, Collection::Dict)) {
    const Value merged = container(cx, Collection::Dict, entries_of(cx, left), span);
    merge_entries(cx, merged, right);
    return merged;
  }
  const auto* first = left.as<String>();
  const auto* second = right.as<String>();
  if (op == BinaryOp::Add && first && second && first->text.size() < max_string_length)
    return string(cx, first->text + second->text, span);
  return {};
}

Value on_flags(Context& cx, BinaryOp op, Condition left, Condition right, Span span) {
  if (op == BinaryOp::BitAnd)
    return boolean(cx, cx.conditions.both(left, right), span);
  if (op == BinaryOp::BitOr)
    return boolean(cx, cx.conditions.either(left, right), span);
  return boolean(cx, cx.conditions.select(left, cx.conditions.negate(right), right), span);
}

Value on_numbers(Context& cx, BinaryOp op, Value left, Value right, Span span) {
  if (op == BinaryOp::MatMul)
    return matrix_product(cx, left, right, span);
  const DType dtype = promote(cx, op, operand_of(cx, left), operand_of(cx, right));
  const Value result = elementwise(cx, {left, right}, dtype, span);
  if (!dtype.is_inexact() && !result.as<Array>()) {
    const Size size = integer_result(cx, op, refine(cx, size_if_integer(cx, left)),
                                     refine(cx, size_if_integer(cx, right)));
    if (auto* number = result.as<Number>())
      number->integer = size;
    else if (!size.is_unknown())
      result.as<Unknown>()->number = size;
  }
  return result;
}

bool is_numeric(Value value) {
  return value.as<Number>() || value.as<Bool>() || value.as<Array>() || value.as<Unknown>();
}

/// A flag that counts, as in `[spec] * has_bias` or `2 + has_bias`, forks the path.
Value count_flag(Context& cx, Value value) {
  const auto* flag = value.as<Bool>();
  if (!flag || cx.tracer)
    return value;
  return choose(cx, {{flag->holds, integer(cx, 1, value.origin)},
                     {cx.conditions.negate(flag->holds), integer(cx, 0, value.origin)}});
}

/// An operator on what we have no arithmetic for, which a dialect may object to.
Value on_others(Context& cx, std::string_view op, const Values& operands, Span span) {
  const Value result = something(cx, span);
  if (cx.dialect)
    cx.dialect->observe(cx, {Event::Kind::Elementwise, op, operands, result, span});
  return result;
}

Value binary_on_one(Context& cx, BinaryOp op, Value left, Value right, Span span) {
  Value result;
  if (left.as<Bool>() && right.as<Bool>() && op >= BinaryOp::BitAnd) {
    result = on_flags(cx, op, left.as<Bool>()->holds, right.as<Bool>()->holds, span);
  } else if (!cx.tracer && (left.as<Bool>() || right.as<Bool>())) {
    return binary(cx, op, count_flag(cx, left), count_flag(cx, right), span);
  } else if (is_numeric(left) && is_numeric(right)) {
    result = on_numbers(cx, op, left, right, span);
  } else if (result = on_objects(cx, op, left, right, span); result) {
    return result;
  } else {
    // The other operand may be an array, or a sequence that then holds the items.
    result = on_others(cx, spelling(op), {left, right}, span);
    const bool raises =
        left.as<None>() || (right.as<None>() && op != BinaryOp::BitOr && op != BinaryOp::Modulo);
    return raises ? Value() : result;
  }
  if (op == BinaryOp::MatMul)
    trace_pure(cx, "matmul", {left, right}, result, span);
  else
    trace_compute(cx, operator_for(cx, op), {left, right}, result, span);
  const auto kind = op == BinaryOp::MatMul ? Event::Kind::Function : Event::Kind::Elementwise;
  announce(cx, {kind, spelling(op), {left, right}, result, span});
  return result;
}

Value augment_one(Context& cx, BinaryOp op, Value left, Value right, Span span) {
  if (auto* held = left.as<Container>()) {
    if (held->kind == Collection::List && op == BinaryOp::Add)
      right = collect(cx, Collection::List, right, span);
    const auto* result = narrow(cx, binary(cx, op, left, right, span)).as<Container>();
    write(cx, held->contents, result ? result->contents.value : unknown(cx, span));
    return left;
  }
  if (!changes_in_place(cx, left) || op == BinaryOp::MatMul)
    return binary(cx, op, left, right, span);
  if (cx.dialect) {
    const Value updated = elementwise(cx, {left, right}, array_type(cx, left).dtype, span);
    trace_compute(cx, operator_for(cx, op), {left, right}, updated, span);
    trace_store(cx, left, make(cx, Ellipsis{}), updated, span);
    announce(cx, {Event::Kind::InPlace, spelling(op), {left, right}, left, span});
  }
  return left;
}

Value unary_on_one(Context& cx, ast::UnaryOp op, Value operand, Span span) {
  if (!is_numeric(operand))
    return on_others(cx, spelling(op), {operand}, span);
  // Compiled code widens the operand as it does that of a binary operator.
  const Operand own = operand_of(cx, operand);
  const BinaryOp like = op == ast::UnaryOp::Invert ? BinaryOp::BitXor : BinaryOp::Subtract;
  const bool widens = in_compiled_code(cx);
  const Value result =
      elementwise(cx, {operand}, widens ? promote(cx, like, own, own) : own.dtype, span);
  auto* number = result.as<Number>();
  if (const auto* old = operand.as<Number>(); old && old->real && op == ast::UnaryOp::Minus)
    number->real = -*old->real;
  if (!result.as<Array>() && !operand.as<Bool>() && !operand_of(cx, operand).dtype.is_bool()) {
    const Size size = size_if_integer(cx, operand);
    const Size changed =
        op == ast::UnaryOp::Plus ? size : (op == ast::UnaryOp::Minus ? 0 : -1) - size;
    if (number)
      number->integer = changed;
    else if (!changed.is_unknown())
      result.as<Unknown>()->number = changed;
  }
  const auto what = op == ast::UnaryOp::Minus ? ir::Operator::Negate : ir::Operator::Invert;
  trace_compute(cx, op == ast::UnaryOp::Plus ? ir::Operator::Cast : what, {operand}, result, span);
  announce(cx, {Event::Kind::Elementwise, spelling(op), {operand}, result, span});
  return result;
}

} // namespace

Value binary(Context& cx, BinaryOp op, Value left, Value right, Span span) {
  const Value result = split(cx, left, [&](Value a) {
    return split(cx, right, [&](Value b) { return binary_on_one(cx, op, a, b, span); });
  });
  if (result && op == BinaryOp::Divide)
    cx.knowledge.quotients[result.data] = {left, right};
  return result ? result : unknown(cx, span);
}

Value augment(Context& cx, BinaryOp op, Value left, Value right, Span span) {
  const Value result = split(cx, left, [&](Value a) {
    return split(cx, right, [&](Value b) { return augment_one(cx, op, a, b, span); });
  });
  return result ? result : unknown(cx, span);
}

Value unary(Context& cx, ast::UnaryOp op, Value operand, Span span) {
  if (op == ast::UnaryOp::Not) {
    const Value result =
        boolean(cx, cx.conditions.negate(test_truth(cx, operand, "not", span)), span);
    trace_compute(cx, ir::Operator::Not, {operand}, result, span);
    return result;
  }
  const Value result =
      split(cx, operand, [&](Value one) { return unary_on_one(cx, op, one, span); });
  return result ? result : unknown(cx, span);
}

} // namespace kernlint::python
