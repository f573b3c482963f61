#include "analyzer/analyses/simulation/scalar.h"

#include "analyzer/domain/interval.h"

#include <llvm/Support/MathExtras.h>

namespace kernlint::analyses {
namespace {

using ir::Operator;

template <typename Number>
Bound compare(Operator op, Number left, Number right) {
  switch (op) {
  case Operator::Equal: return left == right;
  case Operator::NotEqual: return left != right;
  case Operator::Less: return left < right;
  case Operator::LessEqual: return left <= right;
  case Operator::Greater: return left > right;
  case Operator::GreaterEqual: return left >= right;
  case Operator::Min: return std::min(left, right);
  default: return std::max(left, right);
  }
}

Bound apply(Operator op, std::int64_t left, std::int64_t right, bool is_unsigned) {
  constexpr std::int64_t max_shift = 62;
  if (op >= Operator::Min && op <= Operator::GreaterEqual)
    return is_unsigned ? compare<std::uint64_t>(op, left, right) : compare(op, left, right);
  if (is_unsigned && (left < 0 || right < 0) && op >= Operator::FloorDivide &&
      op <= Operator::ShiftRight)
    return std::nullopt;
  const Bound power = right >= 0 && right <= max_shift ? Bound(std::int64_t{1} << right) : Bound();
  switch (op) {
  case Operator::Add: return checked_add(left, right);
  case Operator::Subtract: return checked_add(left, checked_multiply(right, -1));
  case Operator::Multiply: return checked_multiply(left, right);
  case Operator::FloorDivide: return checked_floor_divide(left, right);
  case Operator::FloorModulo:
    return checked_add(
        left, checked_multiply(checked_multiply(checked_floor_divide(left, right), right), -1));
  case Operator::TruncateDivide: return right == 0 || right == -1 ? Bound() : left / right;
  case Operator::TruncateModulo: return right == 0 || right == -1 ? Bound() : left % right;
  case Operator::ShiftLeft: return checked_multiply(left, power);
  case Operator::ShiftRight: return checked_floor_divide(left, power.value_or(0));
  case Operator::Power:
    return left == 2 ? power : right == 2 ? checked_multiply(left, left) : Bound();
  case Operator::BitAnd: return left & right;
  case Operator::BitOr: return left | right;
  case Operator::BitXor: return left ^ right;
  case Operator::Negate: return checked_multiply(left, -1);
  case Operator::Invert: return ~left;
  case Operator::Not: return left == 0;
  default: return std::nullopt;
  }
}

/// `false && x` is false and `true && x` is `x`, whatever `x` is.
std::optional<Scalar> connect(Operator op, const Scalar& left, const Scalar& right) {
  if ((op != Operator::BitAnd && op != Operator::BitOr) || left.is_known() == right.is_known())
    return std::nullopt;
  const Scalar& known = left.is_known() ? left : right;
  return (known.number != 0) == (op == Operator::BitOr) ? known : left.is_known() ? right : left;
}

} // namespace

Scalar compute(Operator op, const Scalar& left, const Scalar& right, const Arithmetic& how) {
  if (op == Operator::Cast)
    return convert(left, how.type, how.is_wide);
  if (const auto settled = how.type.is_bool() ? connect(op, left, right) : std::nullopt)
    return *settled;
  const Bound exact = left.is_known() && right.is_known() && !how.type.is_inexact()
                          ? apply(op, left.number, right.number, how.is_unsigned)
                          : Bound();
  if (!exact)
    return combined(left, right, static_cast<std::int64_t>(op));
  const Scalar& carrier = right.has(Scalar::Overflowed) ? right : left;
  Scalar result{*exact, static_cast<std::uint8_t>(left.marks | right.marks), carrier.origin};
  if (op > Operator::Multiply)
    result.marks &= ~Scalar::Overflowed;
  result = convert(result, how.type.is_bool() && op == Operator::Invert ? DType() : how.type,
                   how.is_wide);
  // A small negative number, as an unsigned one, is meant to wrap around again.
  const auto is_factor = [](std::int64_t number) {
    return number >= 0 && number <= std::numeric_limits<std::int32_t>::max();
  };
  if ((op == Operator::Multiply || (op == Operator::Add && !result.has(Scalar::Overflowed))) &&
      how.type.bits == 32 && result.number != *exact && is_factor(left.number) &&
      is_factor(right.number))
    return {result.number, static_cast<std::uint8_t>(result.marks | Scalar::Overflowed), how.op};
  return result;
}

Scalar convert(const Scalar& value, DType type, bool is_wide) {
  if (!value.is_known())
    return value;
  if (type.is_inexact())
    return combined(value, value, type.bits);
  Scalar result = value;
  if (type.is_bool())
    result.number = value.number != 0 ? 1 : 0;
  else if (type.is_integer() && type.bits < (is_wide ? 32 : 64))
    result.number = type.kind == DType::Kind::Signed
                        ? llvm::SignExtend64(value.number, type.bits)
                        : value.number & ((std::int64_t{1} << type.bits) - 1);
  return result;
}

} // namespace kernlint::analyses
