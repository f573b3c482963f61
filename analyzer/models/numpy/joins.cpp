// The functions that put arrays together, or make them longer.
#include "analyzer/models/models.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

/// The shape with which `hstack` and its kin join a part.
Shape lifted(std::string_view name, Shape shape) {
  if (name == "column_stack" && shape.size() == 1)
    shape.emplace_back(1);
  const std::size_t rank = name == "hstack" ? 1 : is_one_of(name, "vstack column_stack") ? 2 : 0;
  shape.insert(shape.begin(), rank - std::min(rank, shape.size()), 1);
  return shape;
}

std::optional<Shape> joined_shape(Context& cx, const Call& call, const Values& parts) {
  const std::string_view name = last_part(call.name);
  const auto first = std::ranges::find_if(
      parts, [&](Value part) { return array_type(cx, part).shape.has_value(); });
  if (first == parts.end())
    return std::nullopt;
  const Shape sample = *array_type(cx, *first).shape;
  Shape shape = lifted(name, sample);
  const Value given = call.argument(1, call.name.starts_with("jax.lax") ? "dimension" : "axis");
  const bool is_across = is_one_of(name, "hstack column_stack") && shape.size() > 1;
  const auto axis = axis_argument(cx, call, given ? given : integer(cx, is_across ? 1 : 0),
                                  shape.size() + (name == "stack" ? 1 : 0));
  if (!axis)
    return std::nullopt;
  Size length = 0;
  for (const Value part : parts) {
    const auto own = array_type(cx, part).shape;
    Shape next = own ? lifted(name, *own) : shape;
    if (name != "stack" && next.size() == shape.size()) {
      const Size extent = std::exchange(next[*axis], shape[*axis]);
      const bool is_lifted = !is_one_of(name, "concatenate concat");
      length = length + (own         ? extent
                         : is_lifted ? Size::unknown()
                                     : extent_of(cx, part, static_cast<std::int64_t>(*axis)));
    }
    if (shapes_differ(shape, next)) {
      refuse(cx, {Misfit::Kind::Join, call.span, {sample, first->origin}, {*own, part.origin}});
      return std::nullopt;
    }
  }
  if (name == "stack")
    shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(*axis), std::ssize(parts));
  else
    shape[*axis] = length;
  return shape;
}

Value join_arrays(Context& cx, const Call& call) {
  const auto parts = call.is_open() ? std::nullopt : known_items(cx, call.argument(0));
  const Backend backend = backend_of(cx, call);
  if (!parts || parts->empty())
    return make_array(cx, {.backend = backend}, call.span);
  DType dtype = array_type(cx, parts->front()).dtype;
  for (const Value part : *parts)
    dtype = common_dtype(cx, {dtype, backend}, {array_type(cx, part).dtype, backend});
  dtype = dtype_or(cx, call, call.keyword("dtype"), dtype.weak ? DType() : dtype);
  return make_array(cx, {dtype, joined_shape(cx, call, *parts), nullptr, backend}, call.span);
}

Value append(Context& cx, const Call& call) {
  if (call.positional.size() != 2 || !call.keywords.empty() || call.is_open())
    return {};
  const ArrayType first = array_argument(cx, call, 0);
  const DType dtype = common_dtype(cx, {first.dtype, first.backend},
                                   {array_argument(cx, call, 1).dtype, first.backend});
  return make_array(
      cx, {dtype, Shape{count_of(cx, call) + count_of(cx, call.after(1))}, nullptr, first.backend},
      call.span);
}

Value repeat(Context& cx, const Call& call) {
  const Value repeats = call.argument(1, "repeats");
  const Size times = is_scalar(cx, repeats) && !call.keyword("total_repeat_length")
                         ? size_if_integer(cx, repeats)
                         : Size::unknown();
  if (is_absent(call.argument(2, "axis")) && !call.is_open())
    return with_shape(cx, call, {.shape = Shape{count_of(cx, call) * times}});
  auto shape = array_argument(cx, call, 0).shape;
  const auto axis =
      shape ? axis_argument(cx, call, call.argument(2, "axis"), shape->size()) : std::nullopt;
  if (axis)
    (*shape)[*axis] = (*shape)[*axis] * times;
  return with_shape(cx, call, {.shape = axis ? shape : std::nullopt});
}

Value tile(Context& cx, const Call& call) {
  auto shape = array_argument(cx, call, 0).shape;
  auto times = shape_argument(cx, call.argument(1, "reps")).shape;
  if (!shape || !times)
    return with_shape(cx, call, {});
  const std::size_t rank = std::max(shape->size(), times->size());
  for (Shape* each : {&*shape, &*times})
    each->insert(each->begin(), rank - each->size(), 1);
  std::ranges::transform(*shape, *times, shape->begin(), std::multiplies());
  return with_shape(cx, call, {.shape = shape});
}

Value pad(Context& cx, const Call& call) {
  const ArrayType source = array_argument(cx, call, 0);
  if (!source.shape) {
    OpenShape& open = new_open_shape(cx);
    open.rank = source.open ? source.open->rank : open.rank;
    return with_shape(cx, call, {.open = &open});
  }
  Shape shape(source.shape->size(), Size::unknown());
  const Values widths = known_items(cx, call.argument(1, "pad_width")).value_or(Values());
  for (std::size_t axis = 0; axis < shape.size() && widths.size() == shape.size(); ++axis) {
    if (const auto ends = known_items(cx, widths[axis]); ends && ends->size() == 2)
      shape[axis] = (*source.shape)[axis] + as_size(cx, ends->front()) + as_size(cx, ends->back());
  }
  return with_shape(cx, call, {.shape = shape});
}

} // namespace

void add_array_joins(Library& library) {
  library.add("numpy jax.numpy jax.lax", "concatenate concat stack hstack vstack column_stack",
              join_arrays);
  library.add("numpy jax.numpy jax.lax", "pad", pad);
  library.add(array_modules, "append", append);
  library.add(array_modules, "tile", tile);
  library.add(arrays_and_methods, "repeat", repeat);
}

} // namespace kernlint::python
