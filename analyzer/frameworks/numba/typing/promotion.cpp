// The dtypes of arithmetic in jitted code.
#include "analyzer/frameworks/numba/numba.h"

#include <algorithm>

namespace kernlint::numba {
namespace {

using ast::BinaryOp;

DType of_scalars(BinaryOp op, DType a, DType b) {
  if (op == BinaryOp::Power && a.is_inexact() && !b.is_inexact())
    return a;
  if (a.is_inexact() || b.is_inexact() || (a.is_bool() && b.is_bool() && op >= BinaryOp::BitAnd))
    return common_type(a, b);
  if (op == BinaryOp::Divide)
    return dtypes::float64;
  // Arithmetic on integers is 64 bits wide, and signed unless both operands are not.
  const auto is_unsigned = [](DType dtype) { return dtype.kind == DType::Kind::Unsigned; };
  if (!is_unsigned(a) && !is_unsigned(b))
    return dtypes::int64;
  if (op == BinaryOp::Power || op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight ||
      a.is_bool() || b.is_bool())
    return {};
  return is_unsigned(a) && is_unsigned(b) ? dtypes::uint64 : dtypes::int64;
}

/// The first loop of NumPy's ufunc that takes both. Beside a float, any integer fits.
DType of_arrays(BinaryOp op, DType a, DType b) {
  if (a.is_inexact() != b.is_inexact())
    return a.is_inexact() ? a : b;
  const DType common = common_type(a, b);
  if (op == BinaryOp::Divide && !a.is_inexact())
    return std::max(a.bits, b.bits) <= 16 ? dtypes::float32 : dtypes::float64;
  const bool has_loop = op == BinaryOp::Add || op == BinaryOp::Multiply || op >= BinaryOp::BitAnd;
  return common.is_bool() && !has_loop ? DType{DType::Kind::Signed, 8} : common;
}

} // namespace

std::optional<DType> Compiled::promote(BinaryOp op, Operand left, Operand right) const {
  const DType a = left.dtype.strong();
  const DType b = right.dtype.strong();
  if (!a.is_known() || !b.is_known())
    return DType();
  if (!left.is_array && !right.is_array)
    return of_scalars(op, a, b);
  const bool has_array =
      (left.is_array && !left.may_be_scalar) || (right.is_array && !right.may_be_scalar);
  const DType result = of_arrays(op, a, b);
  return has_array || result == of_scalars(op, a, b) ? result : DType();
}

/// A number that is of the kind already stays as it is.
DType Compiled::converted_from(DType python, DType source) const {
  if (source.is_known() && source.category() == python.category())
    return source;
  return source.is_known() || python.is_integer() ? python : DType();
}

} // namespace kernlint::numba
