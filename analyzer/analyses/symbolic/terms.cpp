#include "analyzer/analyses/symbolic/terms.h"

#include "analyzer/domain/interval.h"

#include <llvm/Support/MathExtras.h>

namespace kernlint::analyses {
namespace {

using ir::Operator;

Term flag(Formula if_true, Formula if_false) {
  const Size number = if_true.is_false() ? 0 : if_false.is_false() ? 1 : Size::unknown();
  return {number, std::move(if_true), std::move(if_false), false, true};
}

Term negated(const Term& term) { return flag(when(term, false), when(term, true)); }

Term compare(Operator op, const Operand& first, const Operand& second) {
  const Size left = first.term.number;
  const Size right = second.term.number;
  if (op == Operator::Greater || op == Operator::LessEqual) {
    const Term is_less = compare(Operator::Less, second, first);
    return op == Operator::Greater ? is_less : negated(is_less);
  }
  if (op == Operator::NotEqual || op == Operator::GreaterEqual)
    return negated(
        compare(op == Operator::NotEqual ? Operator::Equal : Operator::Less, first, second));
  const Formula left_wraps = first.may_wrap ? Formula::at_most(left, -1) : Formula::never();
  const Formula right_wraps = second.may_wrap ? Formula::at_most(right, -1) : Formula::never();
  if (op == Operator::Equal)
    return flag(Formula::equal(left, right) || left_wraps || right_wraps,
                Formula::differs(left, right));
  const Formula left_stays = first.may_wrap ? Formula::at_most(0, left) : Formula();
  return flag((Formula::at_most(left + 1, right) && left_stays) || right_wraps,
              Formula::at_most(right, left) || left_wraps);
}

Size divide(Operator op, const Operand& dividend, Size divisor) {
  const Size left = dividend.term.number;
  const bool is_quotient = op == Operator::FloorDivide || op == Operator::TruncateDivide;
  const bool truncates = op == Operator::TruncateDivide || op == Operator::TruncateModulo;
  if (dividend.may_wrap || (truncates && !is_at_least(range_of(divisor), 0)))
    return Size::unknown();
  const auto apply = [&](Size part) {
    return is_quotient ? floor_divide(part, divisor) : modulo(part, divisor);
  };
  if (!truncates || is_at_least(range_of(left), 0))
    return apply(left);
  return apply(max(left, 0)) - apply(max(0 - left, 0));
}

/// `value & mask`, where the mask is one run of ones, or one run of zeros.
Size masked_bits(Size value, Size mask) {
  const std::int64_t bits = mask.constant().value_or(0);
  if (bits < 0)
    return value - masked_bits(value, ~bits);
  if (!llvm::isShiftedMask_64(bits))
    return Size::unknown();
  const std::int64_t lowest = bits & -bits;
  return modulo(value, mask + lowest) - modulo(value, lowest);
}

Size combine(Operator op, const Operand& first, Size right) {
  constexpr std::int64_t max_shift = 31;
  const Size left = first.term.number;
  const std::int64_t constant = right.constant().value_or(-1);
  const Size power =
      constant >= 0 && constant <= max_shift ? std::int64_t{1} << constant : Size::unknown();
  switch (op) {
  case Operator::Add: return left + right;
  case Operator::Subtract: return left - right;
  case Operator::Multiply: return left * right;
  case Operator::Negate: return 0 - left;
  case Operator::ShiftLeft: return left * power;
  case Operator::ShiftRight: return divide(Operator::FloorDivide, first, power);
  case Operator::BitAnd: return masked_bits(left, right);
  case Operator::Min: return first.may_wrap ? Size::unknown() : min(left, right);
  case Operator::Max: return first.may_wrap ? Size::unknown() : max(left, right);
  case Operator::FloorDivide:
  case Operator::FloorModulo:
  case Operator::TruncateDivide:
  case Operator::TruncateModulo: return divide(op, first, right);
  default: return Size::unknown();
  }
}

Term compute_plainly(Operator op, DType type, const Operand& left, const Operand& right) {
  const Term& a = left.term;
  const Term& b = right.term;
  if (ir::is_comparison(op))
    return compare(op, left, right);
  if (op == Operator::Not)
    return negated(a);
  if (op == Operator::Cast)
    return convert(a, type);
  const bool are_flags = type.is_bool() || (a.is_flag && b.is_flag);
  if (are_flags && op == Operator::BitAnd)
    return flag(when(a, true) && when(b, true), when(a, false) || when(b, false));
  if (are_flags && op == Operator::BitOr)
    return flag(when(a, true) || when(b, true), when(a, false) && when(b, false));
  const bool is_linear = op <= Operator::Multiply;
  return convert({right.may_wrap && !is_linear ? Size::unknown() : combine(op, left, b.number)},
                 type);
}

} // namespace

Formula when(const Term& term, bool truth) {
  if (term.is_flag)
    return truth ? term.if_true : term.if_false;
  return truth ? Formula::differs(term.number, 0) : Formula::equal(term.number, 0);
}

Term compute(Operator op, DType type, const Operand& left, const Operand& right) {
  Term result = compute_plainly(op, type, left, right);
  result.is_opaque = left.term.is_opaque || right.term.is_opaque;
  return result;
}

Term convert(const Term& term, DType type) {
  if (type.is_bool())
    return {term.is_flag ? term.number : Size::unknown(), when(term, true), when(term, false),
            term.is_opaque, true};
  const Interval allowed = range_of_type(type);
  const Interval range = range_of(term.number);
  const bool fits =
      !allowed.high || (is_at_least(range, *allowed.low) && is_at_most(range, *allowed.high));
  return type.is_inexact() || !fits ? Term{.is_opaque = term.is_opaque} : term;
}

Interval range_of_type(DType type) {
  constexpr int word_bits = 32;
  if (!type.is_integer() || type.bits >= word_bits)
    return {};
  const std::int64_t count = std::int64_t{1} << type.bits;
  const std::int64_t low = type.kind == DType::Kind::Signed ? -count / 2 : 0;
  return {low, low + count - 1};
}

} // namespace kernlint::analyses
