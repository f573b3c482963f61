#include "analyzer/frameworks/numba/typing/types.h"

#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::numba {
namespace {

Type type_within(Context& cx, Value value, int depth) {
  constexpr int max_depth = 3;
  value = narrow(cx, value);
  if (const auto* items = value.as<Tuple>()) {
    if (items->is_open || items->type ||
        exceeds(depth == max_depth || items->items.size() > max_unrolled, Budget::ContainerSize))
      return {};
    Type type{Type::Kind::Tuple};
    for (const Value item : items->items)
      type.items.push_back(type_within(cx, item, depth + 1));
    return type;
  }
  if (value.as<None>() || is_container(value, ast::Collection::List))
    return {value.as<None>() ? Type::Kind::None : Type::Kind::List};
  if (value.as<ScalarType>() || value.as<Native>() || !external_name(value).empty())
    return {.kind = Type::Kind::Constant, .constant = value.data};
  Type type{.is_fractional = is_fractional(cx, value)};
  if (!is_array(value) && !is_scalar(cx, value))
    return type;
  const ArrayType array = array_type(cx, value);
  type.dtype = array.dtype.is_known() ? array.dtype.strong() : DType();
  type.is_fractional &= !type.dtype.is_known();
  type.kind = array.shape == Shape() ? Type::Kind::Scalar : Type::Kind::Array;
  type.has_axes = least_rank(array) > 0;
  if (array.shape && type.has_axes)
    type.rank = array.shape->size();
  if (const auto* made = value.as<Array>(); made && type.kind == Type::Kind::Array) {
    type.layout = made->layout;
    type.is_readonly = made->is_readonly;
  }
  return type;
}

Value any_array(Context& cx, const Type& type, std::string_view name, Span span) {
  ArrayType array{.dtype = type.dtype, .backend = Backend::NumPy};
  if (type.rank)
    array.shape.emplace();
  else
    array.open = &new_open_shape(cx, {}, type.has_axes ? 1 : 0);
  for (std::size_t axis = 0; axis < type.rank.value_or(0); ++axis)
    array.shape->push_back(
        fresh_extent(cx, name.empty() ? "?" : concat(name, ".shape[", axis, ']')));
  const Value value = make_array(cx, std::move(array), span);
  value.as<Array>()->layout = type.layout;
  value.as<Array>()->is_readonly = type.is_readonly;
  return value;
}

Value any_value(Context& cx, const Type& type, std::string_view name, Span span) {
  switch (type.kind) {
  case Type::Kind::Unknown: return unknown(cx, span, std::string(name));
  case Type::Kind::None: return none(cx, span);
  case Type::Kind::Scalar: return scalar(cx, type.dtype, Backend::NumPy, span);
  case Type::Kind::Constant: return {type.constant, span};
  case Type::Kind::List:
    return container(cx, ast::Collection::List, make(cx, Tuple{.is_open = true}), span);
  case Type::Kind::Array: return any_array(cx, type, name, span);
  case Type::Kind::Tuple: break;
  }
  Values items;
  for (const Type& item : type.items)
    items.push_back(value_of(cx, item, "", span));
  return tuple(cx, std::move(items), span);
}

bool holds_fractions(const Type& type) { return type.is_fractional || type.dtype.is_inexact(); }

/// Scalar, array, tuple or list, if it is certainly one of them.
std::optional<Type::Kind> sort_of(const Type& type) {
  const bool is_certain = type.is_number() || type.has_axes || type.kind == Type::Kind::Tuple ||
                          type.kind == Type::Kind::List;
  return is_certain ? std::optional(type.kind) : std::nullopt;
}

bool differ_as_arrays(const Type& left, const Type& right) {
  return (left.rank && right.rank && left.rank != right.rank) ||
         (left.dtype.is_known() && right.dtype.is_known() && left.dtype != right.dtype);
}

} // namespace

Type type_of(Context& cx, Value value) { return type_within(cx, value, 0); }

Value value_of(Context& cx, const Type& type, std::string_view name, Span span) {
  const Value value = any_value(cx, type, name, span);
  if (type.is_fractional)
    value.data->is_fractional = true;
  return value;
}

Type either(const Type& left, const Type& right) {
  if (left == right)
    return left;
  Type common{.is_fractional = holds_fractions(left) && holds_fractions(right),
              .origin = left.origin};
  if (left.kind != right.kind || left.kind == Type::Kind::Constant ||
      left.items.size() != right.items.size())
    return common;
  common.kind = left.kind;
  common.dtype = left.dtype == right.dtype ? left.dtype : DType();
  common.is_fractional &= !common.dtype.is_known();
  common.rank = left.rank == right.rank ? left.rank : std::nullopt;
  common.layout = left.layout == right.layout ? left.layout : Layout::Unknown;
  common.is_readonly = left.is_readonly && right.is_readonly;
  common.has_axes = left.has_axes && right.has_axes;
  for (std::size_t i = 0; i < left.items.size(); ++i)
    common.items.push_back(either(left.items[i], right.items[i]));
  return common;
}

Type unify(const Type& left, const Type& right) {
  Type joined = either(left, right);
  if (left == right || clash(left, right))
    return joined;
  if (joined.kind == Type::Kind::Scalar)
    joined.dtype = common_type(left.dtype, right.dtype);
  joined.is_fractional =
      !joined.dtype.is_known() && (holds_fractions(left) || holds_fractions(right));
  if (left.layout != right.layout && left.layout != Layout::Unknown &&
      right.layout != Layout::Unknown)
    joined.layout = Layout::Strided;
  for (std::size_t i = 0; i < joined.items.size(); ++i)
    joined.items[i] = unify(left.items[i], right.items[i]);
  joined.origin = holds_fractions(right) && !holds_fractions(left) ? right.origin : left.origin;
  return joined;
}

bool clash(const Type& left, const Type& right) {
  if (!sort_of(left) || !sort_of(right))
    return false;
  if (left.kind != right.kind || left.kind == Type::Kind::Array)
    return left.kind != right.kind || differ_as_arrays(left, right);
  return !std::ranges::equal(left.items, right.items,
                             [](const Type& a, const Type& b) { return !clash(a, b); });
}

bool refuses(const Type& declared, const Type& given) {
  if (declared.kind == Type::Kind::Unknown)
    return false;
  if (declared.kind != Type::Kind::Array || given.kind != Type::Kind::Array)
    return (sort_of(given) || given.kind == Type::Kind::None) && given.kind != declared.kind;
  const bool needs_order = declared.layout == Layout::C || declared.layout == Layout::Fortran;
  return differ_as_arrays(declared, given) || (given.is_readonly && !declared.is_readonly) ||
         (needs_order && given.layout != Layout::Unknown && given.layout != declared.layout);
}

std::string to_string(const Type& type, bool with_layout) {
  std::string element = type.dtype.is_known() ? to_string(type.dtype)
                        : type.is_fractional  ? "float"
                                              : "?";
  if (type.kind == Type::Kind::Tuple)
    return concat('(', join(type.items, ", ", [](const Type& item) { return to_string(item); }),
                  type.items.size() == 1 ? ",)" : ")");
  if (type.kind == Type::Kind::None || type.kind == Type::Kind::List)
    return type.kind == Type::Kind::None ? "None" : "list";
  if (type.kind != Type::Kind::Array)
    return element;
  const std::string_view access = with_layout && type.is_readonly ? "read-only " : "";
  if (!type.rank)
    return concat(access, element == "?" ? "" : element + " ", "array");
  std::vector<std::string_view> axes(*type.rank, ":");
  if (with_layout && (type.layout == Layout::C || type.layout == Layout::Fortran))
    (type.layout == Layout::C ? axes.back() : axes.front()) = "::1";
  return concat(access, element, '[', join(axes, ", "), ']');
}

} // namespace kernlint::numba
