#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/source/text.h"

namespace kernlint::numba {
namespace {

using Kind = Type::Kind;

Type type_within(Context& cx, Value value, int depth) {
  constexpr int max_depth = 3;
  value = narrow(cx, value);
  if (const auto* items = value.as<Tuple>()) {
    if (items->is_open || items->type || depth == max_depth || items->items.size() > max_unrolled)
      return {};
    Type type{Kind::Tuple};
    for (const Value item : items->items)
      type.items.push_back(type_within(cx, item, depth + 1));
    return type;
  }
  if (value.as<None>())
    return {Kind::None};
  if (value.as<ScalarType>() || value.as<Native>() || !external_name(value).empty())
    return {.kind = Kind::Constant, .constant = value.data};
  if (!is_array(value) && !is_scalar(cx, value))
    return {};
  const ArrayType array = array_type(cx, value);
  const DType dtype = array.dtype.is_known() ? array.dtype.strong() : DType();
  if (!array.shape)
    return {Kind::Array, dtype};
  return array.shape->empty() ? Type{Kind::Scalar, dtype}
                              : Type{Kind::Array, dtype, array.shape->size()};
}

/// Arithmetic on integers is at least 64 bits wide, and signed unless both operands are not.
DType integer_result(DType left, DType right) {
  const auto is_unsigned = [](DType dtype) { return dtype.kind == DType::Kind::Unsigned; };
  return is_unsigned(left) && is_unsigned(right) ? dtypes::uint64 : dtypes::int64;
}

} // namespace

Type type_of(Context& cx, Value value) { return type_within(cx, value, 0); }

Value value_of(Context& cx, const Type& type, std::string_view name, Span span) {
  switch (type.kind) {
  case Kind::Unknown: return unknown(cx, span, std::string(name));
  case Kind::None: return none(cx, span);
  case Kind::Scalar: return scalar(cx, type.dtype, Backend::NumPy, span);
  case Kind::Constant: return {type.constant, span};
  case Kind::Tuple: {
    Values items;
    for (const Type& item : type.items)
      items.push_back(value_of(cx, item, "", span));
    return tuple(cx, std::move(items), span);
  }
  case Kind::Array: break;
  }
  ArrayType array{.dtype = type.dtype, .backend = Backend::NumPy};
  if (type.rank)
    array.shape.emplace();
  for (std::size_t axis = 0; axis < type.rank.value_or(0); ++axis)
    array.shape->push_back(
        fresh_extent(cx, name.empty() ? "?" : concat(name, ".shape[", axis, ']')));
  return make_array(cx, std::move(array), span);
}

Type unify(const Type& left, const Type& right) {
  if (left == right)
    return left;
  if (left.kind != right.kind || left.kind == Kind::Constant ||
      left.items.size() != right.items.size())
    return {};
  Type joined{left.kind};
  if (left.kind == Kind::Scalar)
    joined.dtype = common_type(left.dtype, right.dtype);
  else if (left.dtype == right.dtype)
    joined.dtype = left.dtype;
  if (left.rank == right.rank)
    joined.rank = left.rank;
  for (std::size_t i = 0; i < left.items.size(); ++i)
    joined.items.push_back(unify(left.items[i], right.items[i]));
  return joined;
}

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
