// The dtypes of arithmetic in jitted code.
#include "analyzer/frameworks/numba/numba.h"

namespace kernlint::numba {
namespace {

/// Arithmetic on integers is at least 64 bits wide, and signed unless both operands are not.
DType integer_result(DType left, DType right) {
  const auto is_unsigned = [](DType dtype) { return dtype.kind == DType::Kind::Unsigned; };
  return is_unsigned(left) && is_unsigned(right) ? dtypes::uint64 : dtypes::int64;
}

} // namespace

std::optional<DType> Compiled::promote(ast::BinaryOp op, Operand left, Operand right) const {
  const DType a = left.dtype.strong();
  const DType b = right.dtype.strong();
  if (!a.is_known() || !b.is_known())
    return DType();
  if (a.is_inexact() != b.is_inexact()) {
    // The loops of ufuncs take any integer into the float's type.
    const bool keeps_float =
        left.is_array || right.is_array || (op == ast::BinaryOp::Power && a.is_inexact());
    return keeps_float ? (a.is_inexact() ? a : b) : common_type(a, b);
  }
  if (a.is_inexact() || (a.is_bool() && b.is_bool() && op >= ast::BinaryOp::BitAnd))
    return common_type(a, b);
  if (op == ast::BinaryOp::Divide)
    return dtypes::float64;
  return left.is_array || right.is_array ? common_type(a, b) : integer_result(a, b);
}

} // namespace kernlint::numba
