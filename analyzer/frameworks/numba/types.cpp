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

} // namespace kernlint::numba
