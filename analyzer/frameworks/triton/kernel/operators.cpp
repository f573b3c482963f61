#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/domain/interval.h"
#include "analyzer/frameworks/triton/kernel/compiler.h"

namespace kernlint::triton {
namespace {

using ast::BinaryOp;
using ast::CompareOp;

/// Triton's division is C's. Sizes and ids are taken not to be negative, but a difference may be.
bool may_be_negative(Size size) {
  return size.is_unknown() || size.constant() < 0 ||
         (!size.constant() && !is_at_least(range_of(size), 0) &&
          std::ranges::any_of(size.terms(), [](auto& term) { return term.second < 0; }));
}

Size combine_indices(Compiler& k, BinaryOp op, const Tile& left, const Tile& right) {
  if (left.index.is_unknown() && right.index.is_unknown())
    return Size::unknown();
  const Size a = index_of(k, left);
  const Size b = index_of(k, right);
  const std::int64_t shift = b.constant().value_or(-1);
  const Size power = shift >= 0 && shift < 62 ? Size(std::int64_t{1} << shift) : Size::unknown();
  switch (op) {
  case BinaryOp::Add: return a + b;
  case BinaryOp::Subtract: return a - b;
  case BinaryOp::Multiply: return a * b;
  case BinaryOp::FloorDivide: return may_be_negative(a) ? Size::unknown() : floor_divide(a, b);
  case BinaryOp::Modulo: return may_be_negative(a) ? Size::unknown() : modulo(a, b);
  case BinaryOp::ShiftLeft: return a * power;
  case BinaryOp::ShiftRight: return floor_divide(a, power);
  default: return Size::unknown();
  }
}

/// In the last lane of the last program, if the index only rises and the source gives all sizes.
std::optional<std::int64_t> largest_index(const Compiler& k, const Tile& tile) {
  if (tile.index.is_unknown() || tile.index.constant() || !tile.shape ||
      !std::ranges::all_of(tile.index.terms(), [](auto& term) { return term.second > 0; }))
    return std::nullopt;
  return analyses::evaluate(tile.index, [&](AtomId id) -> std::optional<std::int64_t> {
    for (const auto& [own, count] : llvm::zip(k.ids, k.counts)) {
      if (own.atom() == id)
        return (count - 1).constant();
    }
    for (const auto& [lane, extent] : llvm::zip(k.lanes, llvm::reverse(*tile.shape))) {
      if (lane.atom() == id)
        return (extent - 1).constant();
    }
    return std::nullopt;
  });
}

/// An argument whose type a wrapper tests may have been used as a tensor only where it is one.
bool may_be_number(const Compiler& k, const Tile& pointer) {
  return pointer.host.as<Unknown>() &&
         std::ranges::any_of(k.cx.knowledge.questions, [&](const auto& entry) {
           const auto& [subject, other, what] = entry.first;
           return subject == pointer.host.data && what == "isinstance";
         });
}

void move_pointer(Compiler& k, Tile& result, const Tile& pointer, const Tile& offset, Span span) {
  result.base = pointer.base;
  result.is_pointer = pointer.is_pointer;
  result.dtype = pointer.is_pointer ? pointer.dtype : DType();
  if (pointer.is_pointer && offset.dtype.is_float() && !offset.is_pointer &&
      !may_be_number(k, pointer)) {
    k.reject(span, FloatOffset{span, offset.type(span)});
    result.quotient = {};
  }
}

Value on_tiles(Compiler& k, BinaryOp op, const Values& operands, Span span) {
  const Tile left = as_tile(k, operands[0]);
  const Tile right = as_tile(k, operands[1]);
  if (op == BinaryOp::MatMul && (left.is_run_time || right.is_run_time))
    return unsupported(k, span, "`@`", "write `tl.dot(a, b)`");
  if (op == BinaryOp::Power && (left.is_run_time || right.is_run_time))
    return unsupported(k, span, "`**` on a run-time value", "multiply, or use `libdevice.pow`");
  Tile result = broadcast_all(k, operands, op < BinaryOp::BitAnd, span);
  result.dtype =
      promoted(left.dtype, right.dtype, op == BinaryOp::Divide || op == BinaryOp::Modulo);
  if (op == BinaryOp::Divide && result.dtype.is_known() && !result.dtype.is_float())
    result.dtype = dtypes::float32;
  if (left.is_pointer || right.is_pointer ||
      (op >= BinaryOp::ShiftLeft && op <= BinaryOp::ShiftRight &&
       left.dtype != right.dtype.strong()))
    result.dtype = {};
  if (!result.dtype.is_float())
    result.index = combine_indices(k, op, left, right);
  if (op <= BinaryOp::Divide)
    result.quotient = op == BinaryOp::Divide ? span : left.quotient.or_else(right.quotient);
  const bool is_left = left.is_pointer || (left.base >= 0 && !right.is_pointer);
  if ((op == BinaryOp::Add || (op == BinaryOp::Subtract && is_left && !right.is_pointer)) &&
      (is_left || right.is_pointer || right.base >= 0))
    move_pointer(k, result, is_left ? left : right, is_left ? right : left, span);
  if (op == BinaryOp::BitAnd)
    result.mask = both(left.mask, right.mask);
  result.padding = padding_after(k, op, operands[0], operands[1], span);
  if (op == BinaryOp::Subtract && left.is_block())
    spare_maximum(k, right);
  if (op == BinaryOp::Multiply || op == BinaryOp::Divide || op == BinaryOp::FloorDivide) {
    spare_maximum(k, left);
    spare_maximum(k, right);
  }
  if (result.dtype == dtypes::int32 && !result.is_pointer && !result.overflow) {
    result.largest = largest_index(k, result).value_or(0);
    result.overflow = result.largest > INT32_MAX ? span : Span();
  }
  return hold(k, std::move(result), span);
}

Mask mask_for(Compiler& k, CompareOp op, const Tile& left, const Tile& right, Span span) {
  if (left.dtype.is_float() || right.dtype.is_float() || left.index.is_unknown() ||
      op == CompareOp::NotEqual)
    return {};
  const Size difference = left.index - index_of(k, right);
  const bool is_below = op == CompareOp::Less || op == CompareOp::LessEqual;
  const Size slack = op == CompareOp::Less || op == CompareOp::Greater ? 0 : 1;
  Mask mask{{{(is_below ? difference : 0 - difference) - slack, span, slack == 1}}, true};
  if (op == CompareOp::Equal)
    mask.literals.push_back({difference - 1, span, true});
  return difference.is_unknown() ? Mask() : mask;
}

/// An argument that is `None` is a constexpr.
Condition is_none_here(Compiler& k, const Tile& tile, Value value) {
  return tile.host          ? test_for_none(k.cx, tile.host)
         : tile.is_run_time ? Condition::False
                            : question(k.cx, value.data, nullptr, "is None");
}

} // namespace

Tile broadcast_all(Compiler& k, const Values& operands, bool changes, Span span) {
  Tile result{.shape = Shape()};
  Type widest;
  for (const Value operand : operands) {
    const Tile* tile = tile_in(operand);
    if (tile)
      depend(result, *tile, changes);
    if (!tile && is_static(k, operand) && !operand.as<Tuple>())
      continue;
    if (!tile || !tile->shape || !result.shape) {
      result.shape.reset();
    } else if (cannot_broadcast(*result.shape, *tile->shape)) {
      widest.shape = std::exchange(result.shape, std::nullopt);
      k.reject(span,
               ShapeMisfit{ShapeMisfit::Kind::Broadcast, span, widest, tile->type(operand.origin)});
    } else {
      result.shape = broadcast(*result.shape, *tile->shape);
      widest = tile->is_block() ? tile->type(operand.origin) : widest;
    }
  }
  return result;
}

Value apply_binary(Compiler& k, BinaryOp op, Value left, Value right, Span span) {
  return each_of(k, {left, right}, span, [&](const Values& pair) {
    if (tile_in(pair[0]) || tile_in(pair[1]))
      return on_tiles(k, op, pair, span);
    const Value result = binary(k.cx, op, pair[0], pair[1], span);
    return is_static(k, pair[0]) && is_static(k, pair[1]) ? as_static(k, result) : result;
  });
}

Value apply_unary(Compiler& k, ast::UnaryOp op, Value operand, Span span) {
  using ast::UnaryOp;
  return each(k, operand, span, [&](Value one) {
    const Tile* tile = tile_in(one);
    if (!tile)
      return as_static(k, unary(k.cx, op, one, span));
    Tile result = broadcast_all(k, {one}, op != UnaryOp::Plus, span);
    result.dtype = op == UnaryOp::Not ? dtypes::boolean : tile->dtype;
    if (op == UnaryOp::Minus || op == UnaryOp::Plus) {
      result.index = op == UnaryOp::Plus ? tile->index : 0 - tile->index;
      result.padding = padding_after(spelling(op), *tile, span);
    } else {
      result.mask = negated(tile->mask);
    }
    return hold(k, std::move(result), span);
  });
}

Value apply_comparison(Compiler& k, CompareOp op, Value left, Value right, Span span) {
  Context& cx = k.cx;
  return each_of(k, {left, right}, span, [&](const Values& pair) {
    const Tile* tile = tile_in(pair[0]) ? tile_in(pair[0]) : tile_in(pair[1]);
    if (!tile)
      return as_static(k, compare(cx, op, pair[0], pair[1], span));
    if (op == CompareOp::Is || op == CompareOp::IsNot || pair[1].as<None>()) {
      const Condition holds =
          pair[1].as<None>() ? is_none_here(k, *tile, pair[0]) : cx.conditions.flag();
      const bool is_positive = op == CompareOp::Is || op == CompareOp::Equal;
      return boolean(cx, is_positive ? holds : cx.conditions.negate(holds), span);
    }
    Tile result = broadcast_all(k, pair, false, span);
    result.dtype = dtypes::boolean;
    result.loads.clear();
    const Tile first = as_tile(k, pair[0]);
    const Tile second = as_tile(k, pair[1]);
    result.mask = mask_for(k, op, first, second, span);
    spare_compared(k, op, first, second);
    return hold(k, std::move(result), span);
  });
}

} // namespace kernlint::triton
