// The functions that pick elements or parts of an array, or find their positions.
#include "analyzer/models/models.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

Value positions(Context& cx, const Call& call, ArrayType type) {
  type.backend = backend_of(cx, call);
  type.dtype = default_dtype(1, type.backend);
  return make_array(cx, std::move(type), call.span);
}

Value nonzero(Context& cx, const Call& call) {
  const auto shape = array_argument(cx, call, 0).shape;
  const Size count = fresh_extent(cx);
  Tuple axes{.is_open = !shape};
  for (std::size_t axis = 0; axis < std::max<std::size_t>(shape ? shape->size() : 0, 1); ++axis)
    axes.items.push_back(positions(cx, call, {.shape = Shape{count}}));
  return make(cx, std::move(axes), call.span);
}

/// The first argument with other extents in place of one axis.
Value with_axis_replaced(Context& cx, const Call& call, Value axis,
                         llvm::function_ref<std::optional<Shape>(Size)> replace) {
  auto shape = call.is_open() ? std::nullopt : array_argument(cx, call, 0).shape;
  const auto at =
      shape ? axis_argument(cx, call, axis ? axis : integer(cx, 0), shape->size()) : std::nullopt;
  const auto extents = at ? replace((*shape)[*at]) : std::nullopt;
  if (!extents)
    return with_shape(cx, call, {});
  shape->insert(shape->erase(shape->begin() + static_cast<std::ptrdiff_t>(*at)), extents->begin(),
                extents->end());
  return with_shape(cx, call, {.shape = shape});
}

Value take(Context& cx, const Call& call) {
  auto picked = array_argument(cx, call, 1, "indices").shape;
  if (is_absent(call.argument(2, "axis")) && !call.is_open())
    return with_shape(cx, call, {.shape = picked});
  return with_axis_replaced(cx, call, call.argument(2, "axis"), [&](Size) { return picked; });
}

Value take_along_axis(Context& cx, const Call& call) {
  auto shape = array_argument(cx, call, 1, "indices").shape;
  // An extent of 1 of the indices stretches, on all axes but one.
  if (shape)
    std::ranges::replace_if(
        *shape, [](Size extent) { return equal(extent, 1) != Truth::No; }, Size::unknown());
  return with_shape(cx, call, {.shape = shape});
}

Value slice_in_dim(Context& cx, const Call& call) {
  const auto bound = [&](std::size_t position, std::string_view name) -> std::optional<Size> {
    const Value value = call.argument(position, name);
    return is_absent(value) ? std::nullopt : std::optional(size_if_integer(cx, value));
  };
  return with_axis_replaced(cx, call, call.argument(4, "axis"), [&](Size extent) {
    return Shape{slice_length(extent, bound(1, "start_index"), bound(2, "limit_index"),
                              bound(3, "stride").value_or(1))};
  });
}

Value static_slice(Context& cx, const Call& call) {
  const auto starts = shape_argument(cx, call.argument(1, "start_indices")).shape;
  auto shape = shape_argument(cx, call.argument(2, "limit_indices")).shape;
  for (std::size_t axis = 0; shape && axis < shape->size(); ++axis) {
    const bool is_plain =
        starts && starts->size() == shape->size() && is_absent(call.argument(3, "strides"));
    (*shape)[axis] = is_plain ? (*shape)[axis] - (*starts)[axis] : Size::unknown();
  }
  return with_shape(cx, call, {.shape = shape});
}

Value split_evenly(Context& cx, const Call& call) {
  const Value sections = call.argument(1, "indices_or_sections");
  const std::int64_t count = sections.as<Number>() ? as_constant(cx, sections).value_or(0) : 0;
  if (count < 1 || exceeds(count > std::int64_t{max_unrolled}, Budget::ContainerSize) ||
      !call.name.starts_with("jax."))
    return {};
  Values parts;
  for (std::int64_t i = 0; i < count; ++i)
    parts.push_back(with_axis_replaced(cx, call, call.argument(2, "axis"), [&](Size extent) {
      return Shape{floor_divide(extent, count)};
    }));
  return list(cx, std::move(parts), call.span);
}

Value diagonal(Context& cx, const Call& call) {
  const auto shape = array_argument(cx, call, 0).shape;
  if (!shape || shape->empty() || shape->size() > 2)
    return with_shape(cx, call, {});
  const Size length = call.argument(1, "k") ? Size::unknown() : min(shape->front(), shape->back());
  return with_shape(cx, call, {.shape = Shape(shape->size() == 1 ? 2 : 1, length)});
}

Value triangle(Context& cx, const Call& call) {
  const auto shape = array_argument(cx, call, 0).shape;
  return with_shape(cx, call, {.shape = shape && shape->size() > 1 ? shape : std::nullopt});
}

} // namespace

void add_array_selection(Library& library) {
  library.add("numpy array", "nonzero", nonzero);
  library.add("numpy", "flatnonzero", [](Context& cx, const Call& call) {
    return positions(cx, call, {.shape = Shape{Size::unknown()}});
  });
  library.add("numpy", "argwhere", [](Context& cx, const Call& call) {
    const auto shape = array_argument(cx, call, 0).shape;
    return positions(
        cx, call, {.shape = Shape{Size::unknown(), shape ? std::ssize(*shape) : Size::unknown()}});
  });
  library.add(array_modules, "searchsorted", [](Context& cx, const Call& call) {
    return positions(cx, call, array_argument(cx, call, 1, "v"));
  });
  library.add("numpy", "bincount", [](Context& cx, const Call& call) {
    return is_absent(call.argument(1, "weights"))
               ? positions(cx, call, {.shape = Shape{Size::unknown()}})
               : Value();
  });
  library.add("numpy", "unique", [](Context& cx, const Call& call) {
    const bool is_plain = call.positional.size() == 1 && call.keywords.empty() && !call.is_open();
    return is_plain ? with_shape(cx, call, {.shape = Shape{Size::unknown()}}) : Value();
  });
  library.add(array_modules, "digitize argpartition", [](Context& cx, const Call& call) {
    return call.argument(2, "axis").as<None>() ? Value()
                                               : positions(cx, call, array_argument(cx, call, 0));
  });
  library.add(array_modules, "partition", [](Context& cx, const Call& call) {
    return call.argument(2, "axis").as<None>() ? Value()
                                               : with_shape(cx, call, array_argument(cx, call, 0));
  });
  library.add(arrays_and_methods, "take", take);
  library.add(array_modules, "take_along_axis", take_along_axis);
  library.add(array_modules, "split", split_evenly);
  library.add(array_modules, "diag", diagonal);
  library.add(array_modules, "tril triu", triangle);
  library.add("jax.lax", "slice", static_slice);
  library.add("jax.lax", "slice_in_dim", slice_in_dim);
  library.add("jax.lax", "dynamic_slice", [](Context& cx, const Call& call) {
    return with_shape(cx, call, shape_argument(cx, call.argument(2, "slice_sizes")));
  });
  library.add("jax.lax", "dynamic_slice_in_dim", [](Context& cx, const Call& call) {
    return with_axis_replaced(cx, call, call.argument(3, "axis"), [&](Size) {
      return Shape{as_size(cx, call.argument(2, "slice_size"))};
    });
  });
  library.add("jax.lax", "index_in_dim dynamic_index_in_dim", [](Context& cx, const Call& call) {
    const auto keeps = as_flag(cx, call.argument(3, "keepdims"), true);
    return with_axis_replaced(cx, call, call.argument(2, "axis"), [&](Size) {
      return keeps ? std::optional(Shape(*keeps ? 1 : 0, 1)) : std::nullopt;
    });
  });
}

} // namespace kernlint::python
