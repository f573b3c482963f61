#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/frameworks/pykokkos/pykokkos.h"
#include "backends/python/context.h"

namespace kernlint::backends::emit {
namespace {

using ast::BinaryOp;
using ast::CompareOp;

/// By the same rules as the analysis.
DType result_dtype(const Context& cx, BinaryOp op, const Type& left, const Type& right) {
  const python::Operand a{.dtype = left.dtype, .is_array = left.is(Kind::Array)};
  const python::Operand b{.dtype = right.dtype, .is_array = right.is(Kind::Array)};
  const DType dtype = cx.is_pykokkos() ? *pykokkos::Translated(Condition::True).promote(op, a, b)
                                       : *numba::Compiled().promote(op, a, b);
  const bool is_shift = op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight;
  if (dtype.is_known() || (op == BinaryOp::Power && (a.is_array || b.is_array)))
    return dtype;
  const bool is_unsigned =
      left.dtype.kind == DType::Kind::Unsigned &&
      (is_shift || (op == BinaryOp::Power && right.dtype.kind == DType::Kind::Unsigned));
  return is_unsigned ? dtypes::uint64 : dtypes::int64;
}

std::optional<std::int64_t> fold(BinaryOp op, const Term& left, const Term& right) {
  if (!left.constant || !right.constant)
    return std::nullopt;
  const Size a = *left.constant;
  const Size b = *right.constant;
  switch (op) {
  case BinaryOp::Add: return (a + b).constant();
  case BinaryOp::Subtract: return (a - b).constant();
  case BinaryOp::Multiply: return (a * b).constant();
  case BinaryOp::FloorDivide: return floor_divide(a, b).constant();
  default: return std::nullopt;
  }
}

std::string numba_code(BinaryOp op, DType dtype, const Term& left, const Term& right) {
  const std::string a = cast(left, dtype);
  const std::string b = cast(right, dtype);
  if (op == BinaryOp::Power && !right.type.dtype.is_inexact())
    return concat("kl::power(", a, ", ", right.code, ')');
  const std::string_view function = op == BinaryOp::Power         ? "std::pow"
                                    : op == BinaryOp::FloorDivide ? "kl::floor_divide"
                                    : op == BinaryOp::Modulo      ? "kl::floor_modulo"
                                                                  : "";
  return function.empty() ? concat(cpp_type(dtype), '(', a, ' ', ast::spelling(op), ' ', b, ')')
                          : concat(function, '(', a, ", ", b, ')');
}

std::string pykokkos_code(BinaryOp op, DType dtype, const Term& left, const Term& right) {
  const bool traps = (op == BinaryOp::FloorDivide || op == BinaryOp::Modulo) &&
                     !left.type.dtype.is_inexact() && !right.type.dtype.is_inexact();
  if (op == BinaryOp::Power)
    return concat(cpp_type(dtype), "(std::pow(", left.code, ", ", right.code, "))");
  return concat(cpp_type(dtype), '(', op == BinaryOp::Divide ? cast(left, dtype) : left.code, ' ',
                op == BinaryOp::FloorDivide ? "/" : ast::spelling(op), ' ',
                traps ? concat("kl::divisor(HERE, ", right.code, ')') : right.code, ')');
}

} // namespace

Term elementwise(Context& cx, Terms operands, DType dtype, Span span,
                 llvm::function_ref<std::string(const Terms&)> code) {
  Type type = number_type(dtype);
  for (const Term& operand : operands) {
    const bool is_number = operand.type.is(Kind::Number);
    if (!is_number && (!operand.type.is(Kind::Array) || cx.language != Context::Language::Numba))
      opaque(span);
    type = array_type(dtype, std::max(type.rank, operand.type.rank), type);
    depend(type, operand.type);
  }
  if (cpp_type(dtype).empty())
    opaque(span);
  if (type.rank == 0)
    return {code(operands), type};
  std::vector<std::string> captures;
  std::vector<std::string> parameters;
  std::string arrays;
  for (Term& operand : operands) {
    const Term element{new_name(cx, "e"), number_type(operand.type.dtype)};
    if (operand.type.is(Kind::Array)) {
      parameters.push_back(concat(cpp_type(operand.type.dtype), ' ', element.code));
      arrays += ", " + operand.code;
    } else {
      captures.push_back(concat(element.code, " = ", operand.code));
    }
    operand = element;
  }
  return {concat("kl::map<", cpp_type(dtype), ">(HERE, [", join(captures, ", "), "](",
                 join(parameters, ", "), ") { return ", code(operands), "; }", arrays, ')'),
          type};
}

Term binary(Context& cx, BinaryOp op, const Term& left, const Term& right, Span span) {
  if (op == BinaryOp::MatMul)
    return matrix_product(cx, left, right, span);
  if (op == BinaryOp::Add && left.type.is(Kind::Tuple) && right.type.is(Kind::Tuple)) {
    Terms items = items_of(left);
    llvm::append_range(items, items_of(right));
    return tuple(cx, std::move(items));
  }
  if (op >= BinaryOp::ShiftLeft || (op == BinaryOp::Modulo && cx.is_pykokkos())) {
    guess_integers(cx, left.type);
    guess_integers(cx, right.type);
    if (left.type.dtype.is_inexact() || right.type.dtype.is_inexact())
      opaque(span);
  }
  const DType dtype = result_dtype(cx, op, left.type, right.type);
  Term result = elementwise(cx, {left, right}, dtype, span, [&](const Terms& both) {
    return (cx.is_pykokkos() ? pykokkos_code : numba_code)(op, dtype, both[0], both[1]);
  });
  if (dtype == dtypes::int64 && !cx.is_pykokkos())
    result.constant = fold(op, left, right);
  return result;
}

Term unary(Context& cx, ast::UnaryOp op, const Term& operand, Span span) {
  using ast::UnaryOp;
  const DType given = operand.type.dtype;
  if (op == UnaryOp::Invert)
    guess_integers(cx, operand.type);
  const bool is_logical = op == UnaryOp::Not || (op == UnaryOp::Invert && given.is_bool());
  const bool widens = !is_logical && operand.type.is(Kind::Number) && !given.is_inexact();
  const DType dtype = widens ? result_dtype(cx, BinaryOp::Add, operand.type, operand.type) : given;
  // Numba widens the result, and C++ the operand.
  const DType own = given.is_integer() && !cx.is_pykokkos() ? given : dtype;
  Term result = elementwise(cx, {operand}, dtype, span, [&](const Terms& one) {
    const std::string code = concat(is_logical ? "!" : ast::spelling(op), cast(one[0], own));
    return cast({concat(cpp_type(own), '(', code, ')'), number_type(own)}, dtype);
  });
  if (operand.constant && op == UnaryOp::Not)
    result.constant = operand.constant == 0;
  else if (operand.constant && op == UnaryOp::Minus && dtype.kind == DType::Kind::Signed)
    result.constant = (0 - Size(*operand.constant)).constant();
  return result;
}

Term compare(Context& cx, CompareOp op, const Term& left, const Term& right, Span span) {
  const bool is_equal = op == CompareOp::Equal || op == CompareOp::Is;
  const bool is_unequal = op == CompareOp::NotEqual || op == CompareOp::IsNot;
  if ((is_equal || is_unequal) && (left.type.is(Kind::None) || right.type.is(Kind::None)))
    return boolean((left.type.kind == right.type.kind) == is_equal);
  if (op > CompareOp::GreaterEqual && !(left.type.dtype.is_bool() && (is_equal || is_unequal)))
    opaque(span);
  if (left.constant && right.constant) {
    const auto order = *left.constant <=> *right.constant;
    return boolean(
        order == 0  ? is_equal || op == CompareOp::LessEqual || op == CompareOp::GreaterEqual
        : order < 0 ? is_unequal || op == CompareOp::Less || op == CompareOp::LessEqual
                    : is_unequal || op == CompareOp::Greater || op == CompareOp::GreaterEqual);
  }
  const std::string_view sign = is_equal ? "==" : is_unequal ? "!=" : ast::spelling(op);
  return elementwise(cx, {left, right}, dtypes::boolean, span, [&](const Terms& both) {
    const DType common = common_type(both[0].type.dtype, both[1].type.dtype);
    return cx.is_pykokkos()
               ? concat('(', both[0].code, ' ', sign, ' ', both[1].code, ')')
               : concat('(', cast(both[0], common), ' ', sign, ' ', cast(both[1], common), ')');
  });
}

} // namespace kernlint::backends::emit
