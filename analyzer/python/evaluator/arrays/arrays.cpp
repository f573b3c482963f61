#include "analyzer/python/evaluator/arrays/arrays.h"

#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

OpenShape& open_shape_of(Context& cx, Unknown& opaque) {
  if (!opaque.shape)
    opaque.shape = &new_open_shape(cx, std::string(opaque.name));
  return *opaque.shape;
}

DType dtype_of(Context& cx, Unknown& opaque) {
  const auto [part, is_new] = answers_of(cx, opaque).parts.try_emplace("dtype");
  if (is_new) {
    const DType symbol{.kind = DType::Kind::Symbol, .symbol = ++cx.dtype_symbols};
    part->second = make(cx, ScalarType{symbol});
  }
  const auto* type = part->second.as<ScalarType>();
  return type ? type->dtype : DType();
}

ArrayType type_of_sequence(Context& cx, Value sequence, int depth);

ArrayType type_within(Context& cx, Value value, int depth) {
  value = narrow(cx, value);
  if (const auto* native = value.as<Native>())
    value = native->object->array();
  if (const auto* number = value.as<Number>())
    return {number->dtype, Shape(), nullptr, number->backend};
  if (value.as<Bool>())
    return {dtypes::boolean.weakened(), Shape(), nullptr, Backend::Python};
  if (const auto* array = value.as<Array>()) {
    if (array->open)
      return {array->dtype, resolve(cx, *array->open), array->open, array->backend};
    Shape shape = array->shape;
    for (Size& extent : shape)
      extent = refine(cx, extent);
    return {array->dtype, std::move(shape), nullptr, array->backend};
  }
  if (auto* opaque = value.as<Unknown>()) {
    if (is_scalar(cx, value))
      return {.shape = Shape()};
    OpenShape& open = open_shape_of(cx, *opaque);
    return {opaque->is_array ? dtype_of(cx, *opaque) : DType(), resolve(cx, open), &open};
  }
  return !exceeds(depth >= max_rank, Budget::ContainerSize) && step(cx)
             ? type_of_sequence(cx, value, depth + 1)
             : ArrayType();
}

ArrayType type_of_sequence(Context& cx, Value sequence, int depth) {
  const auto items = known_items(cx, sequence);
  if (!items)
    return {};
  if (items->empty())
    return {dtypes::float64.weakened(), Shape{0}, nullptr, Backend::Python};
  // Compiled code makes no array of arrays, so what arithmetic gives there is a number.
  for (const Value item : *items) {
    if (in_compiled_code(cx) && item.as<Unknown>() && !item.as<Unknown>()->operands.empty())
      mark_scalar(cx, item);
  }
  ArrayType whole = type_within(cx, items->front(), depth);
  for (const Value item : std::span(*items).subspan(1)) {
    const ArrayType next = type_within(cx, item, depth);
    whole.dtype = common_dtype(cx, {whole.dtype, whole.backend}, {next.dtype, next.backend});
    whole.backend = std::max(whole.backend, next.backend);
    if (!whole.shape)
      whole.shape = next.shape;
  }
  whole.open = nullptr;
  if (whole.shape)
    whole.shape->insert(whole.shape->begin(), std::ssize(*items));
  return whole;
}

std::optional<Size> known_axis(const OpenShape& open, std::int64_t axis) {
  const auto extent = open.axes.find(axis);
  return extent == open.axes.end() ? std::nullopt : std::optional(extent->second);
}

} // namespace

bool is_array(Value value) {
  if (const auto* native = value.as<Native>())
    return static_cast<bool>(native->object->array());
  return value.as<Array>() || (value.as<Unknown>() && value.as<Unknown>()->is_array);
}

bool changes_in_place(Context& cx, Value value) {
  if (in_compiled_code(cx)) {
    // An array of unknown rank may be a number.
    const auto shape = is_array(value) ? array_type(cx, value).shape : std::nullopt;
    return shape ? !shape->empty() : value.as<Unknown>() && is_array(value);
  }
  const auto* array = value.as<Array>();
  return array && !array->open && array->backend == Backend::NumPy;
}

ArrayType array_type(Context& cx, Value value) { return type_within(cx, value, 0); }

Value make_array(Context& cx, ArrayType type, Span span) {
  if (type.backend == Backend::Python && !(type.shape && type.shape->empty()))
    type.backend = Backend::Unknown;
  if (!type.shape || std::ssize(*type.shape) > max_rank) {
    OpenShape* open = type.open && !type.shape ? type.open : &new_open_shape(cx);
    return make(cx, Array{type.dtype, {}, open, type.backend}, span);
  }
  if (type.shape->empty())
    return scalar(cx, type.dtype, type.backend, span);
  for (Size& extent : *type.shape)
    extent = extent.is_unknown() ? fresh_extent(cx) : extent;
  return make(cx, Array{type.dtype, std::move(*type.shape), nullptr, type.backend}, span);
}

Value describe_array(Context& cx, Value array, std::string_view name, Span span) {
  auto* opaque = array.as<Unknown>();
  const ArrayType type = array_type(cx, array);
  if (name == "dtype")
    return make(cx, ScalarType{opaque ? dtype_of(cx, *opaque) : type.dtype.strong()}, span);
  if (type.shape) {
    if (name == "shape")
      return shape_tuple(cx, *type.shape, span);
    return integer(cx, name == "ndim" ? std::ssize(*type.shape) : element_count(*type.shape), span);
  }
  if (!type.open)
    return {};
  if (name == "shape")
    return make(cx, ShapeOf{type.open}, span);
  if (name == "ndim")
    return integer(cx, refine(cx, type.open->rank), span);
  if (!type.open->count)
    type.open->count = fresh_extent(cx, type.open->name.empty() ? "?" : type.open->name + ".size");
  return integer(cx, *type.open->count, span);
}

std::int64_t least_rank(const ArrayType& type) {
  if (type.shape || !type.open)
    return type.shape ? std::ssize(*type.shape) : 0;
  return std::max<std::int64_t>(range_of(type.open->rank).low.value_or(0),
                                type.open->source ? 1 : 0);
}

OpenShape& new_open_shape(Context& cx, std::string name, std::int64_t least_rank) {
  const Size rank = cx.sizes.symbol(name.empty() ? "?" : name + ".ndim", {.low = least_rank});
  return cx.open_shapes.emplace_back(OpenShape{std::move(name), rank});
}

std::optional<Shape> resolve(Context& cx, OpenShape& open) {
  if (open.source && is_scalar(cx, open.source))
    return Shape{as_size(cx, open.source)};
  const auto rank = refine(cx, open.rank).constant();
  if (!rank || *rank < 0 || *rank > max_rank)
    return std::nullopt;
  Shape shape;
  for (std::int64_t axis = 0; axis < *rank; ++axis)
    shape.push_back(axis_of(cx, open, axis));
  return shape;
}

Size axis_of(Context& cx, OpenShape& open, std::int64_t axis) {
  if (open.source && is_scalar(cx, open.source))
    return as_size(cx, open.source);
  std::optional<Size> extent;
  if (const auto rank = refine(cx, open.rank).constant(); rank && normalize_axis(axis, *rank)) {
    axis = axis < 0 ? axis + *rank : axis;
    extent = known_axis(open, axis - *rank);
  }
  if (const auto own = known_axis(open, axis))
    extent = own;
  if (!extent && open.parent && axis >= 0 && axis < max_rank)
    extent = axis_of(cx, *open.parent, axis + open.shift);
  if (!extent) {
    extent = fresh_extent(cx, open.name.empty() ? "?" : concat(open.name, ".shape[", axis, ']'));
    open.axes.emplace(axis, *extent);
  }
  return refine(cx, *extent);
}

Size extent_of(Context& cx, Value array, std::int64_t axis) {
  const ArrayType type = array_type(cx, array);
  if (!type.shape)
    return type.open ? axis_of(cx, *type.open, axis) : Size::unknown();
  const auto position = normalize_axis(axis, type.shape->size());
  return position ? (*type.shape)[*position] : Size::unknown();
}

Value shape_tuple(Context& cx, const Shape& shape, Span span) {
  Values extents;
  for (const Size extent : shape)
    extents.push_back(integer(cx, extent, span));
  return tuple(cx, std::move(extents), span);
}

ArrayType shape_argument(Context& cx, Value value) {
  value = narrow(cx, value);
  if (const auto items = known_items(cx, value)) {
    Shape shape;
    for (const Value item : *items)
      shape.push_back(as_size(cx, item));
    return {.shape = std::move(shape)};
  }
  if (const auto* shape = value.as<ShapeOf>())
    return {.open = shape->shape};
  const auto* opaque = value.as<Unknown>();
  // Compiled code has no arithmetic on tuples, and takes no array as a shape.
  const bool is_computed = opaque && opaque->number && !opaque->operands.empty() &&
                           in_compiled_code(cx) &&
                           std::ranges::any_of(opaque->operands, &Value::as<Number>);
  if (value && (is_scalar(cx, value) || is_computed))
    return {.shape = Shape{as_size(cx, value)}};
  OpenShape& open = new_open_shape(cx);
  open.source = opaque ? value : Value();
  return {.open = &open};
}

DType dtype_argument(Context& cx, Value value, Backend backend) {
  value = narrow(cx, value);
  if (const auto* type = value.as<ScalarType>())
    return type->dtype;
  if (const auto* text = value.as<String>())
    return dtype_named(text->text).value_or(DType());
  int category = 0;
  for (const std::string_view name : {"bool", "int", "float", "complex"}) {
    if (external_name(value) == concat("builtins.", name))
      return default_dtype(category, backend);
    ++category;
  }
  return {};
}

void forget_contents(Unknown& opaque) {
  opaque.is_true.reset();
  opaque.shape = nullptr;
  if (opaque.answers)
    opaque.answers->parts.clear();
}

} // namespace kernlint::python
