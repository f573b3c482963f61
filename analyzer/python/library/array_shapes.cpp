// The functions that rearrange arrays.
#include "analyzer/python/evaluator/tracer.h"
#include "analyzer/python/library/models.h"
#include "analyzer/source/text.h"

#include <algorithm>
#include <numeric>

namespace kernlint::python {
namespace {

using Reshaper = std::optional<Shape> (*)(Context&, const Call&, const Shape&);

/// An array of the first argument's dtype, and of `shape`. In NumPy it may share its memory.
Value with_shape(Context& cx, const Call& call, ArrayType shape) {
  const ArrayType source = array_argument(cx, call, 0);
  shape.dtype = source.dtype;
  shape.backend = source.backend;
  const Value result = make_array(cx, std::move(shape), call.span);
  const bool may_share = is_one_of(
      last_part(call.name), "reshape ravel T transpose swapaxes moveaxis squeeze expand_dims "
                            "atleast_1d atleast_2d broadcast_to");
  if (may_share && call.argument(0) && cx.dialect && cx.dialect->is_compiled())
    trace_view(cx, call.argument(0), {}, result);
  return result;
}

/// A function that needs to know the shape of its first argument.
Model reshaping(Reshaper reshaper) {
  return [reshaper](Context& cx, const Call& call) {
    const auto shape = call.is_open() ? std::nullopt : array_argument(cx, call, 0).shape;
    return with_shape(cx, call, {.shape = shape ? reshaper(cx, call, *shape) : std::nullopt});
  };
}

/// The argument after the array, which a method also takes spread out.
Value spread_argument(Context& cx, const Call& call, std::string_view keyword) {
  if (call.name.starts_with("array.") && (call.positional.size() > 2 || call.more_positional))
    return make(cx, Tuple{call.after(1).positional, call.more_positional});
  return call.argument(1, keyword);
}

Size count_of(Context& cx, const Call& call) {
  const Value array = call.argument(0);
  return array ? size_if_integer(cx, describe_array(cx, array, "size", {})) : Size::unknown();
}

Value reshape_array(Context& cx, const Call& call) {
  ArrayType target = shape_argument(cx, spread_argument(cx, call, "shape"));
  if (target.shape)
    target.shape = reshape(count_of(cx, call), *target.shape);
  else if (target.open && target.open->source)
    target.open = nullptr;
  return with_shape(cx, call, std::move(target));
}

std::optional<Shape> transposed(Context& cx, const Call& call, const Shape& shape) {
  const Value order = spread_argument(cx, call, "axes");
  if (is_absent(order))
    return Shape(shape.rbegin(), shape.rend());
  const auto axes = axes_argument(cx, order);
  return axes ? permute(shape, *axes) : Shape(shape.size(), Size::unknown());
}

std::optional<std::size_t> axis_at(Context& cx, Value value, std::size_t rank) {
  const auto axis = as_constant(cx, value);
  return axis ? normalize_axis(*axis, rank) : std::nullopt;
}

std::optional<Shape> with_axes_moved(Context& cx, const Call& call, const Shape& shape) {
  const auto from = axis_at(cx, call.argument(1), shape.size());
  const auto to = axis_at(cx, call.argument(2), shape.size());
  if (!from || !to)
    return Shape(shape.size(), Size::unknown());
  Shape moved = shape;
  if (call.name.ends_with("swapaxes")) {
    std::swap(moved[*from], moved[*to]);
  } else {
    moved.erase(moved.begin() + static_cast<std::ptrdiff_t>(*from));
    moved.insert(moved.begin() + static_cast<std::ptrdiff_t>(*to), shape[*from]);
  }
  return moved;
}

std::optional<Shape> expanded(Context& cx, const Call& call, const Shape& shape) {
  const auto axes = axes_argument(cx, call.argument(1, "axis"));
  if (!axes)
    return std::nullopt;
  std::set<std::size_t> positions;
  for (const std::int64_t axis : *axes) {
    const auto position = normalize_axis(axis, shape.size() + axes->size());
    if (!position || !positions.insert(*position).second)
      return std::nullopt;
  }
  Shape result = shape;
  for (const std::size_t position : positions)
    result.insert(result.begin() + static_cast<std::ptrdiff_t>(position), 1);
  return result;
}

std::optional<Shape> squeezed(Context& cx, const Call& call, const Shape& shape) {
  if (const Value axis = call.argument(1, "axis"); !is_absent(axis)) {
    const auto axes = axes_argument(cx, axis);
    return axes ? reduce(shape, *axes, false) : std::nullopt;
  }
  if (!std::ranges::all_of(shape, [](Size extent) { return extent.constant().has_value(); }))
    return std::nullopt;
  Shape result = shape;
  std::erase(result, 1);
  return result;
}

std::optional<Shape> at_least(Context& /*cx*/, const Call& call, const Shape& shape) {
  const std::size_t rank = call.name.ends_with("2d") ? 2 : 1;
  Shape result(rank - std::min(rank, shape.size()), 1);
  result.insert(result.end(), shape.begin(), shape.end());
  return result;
}

std::optional<Shape> differenced(Context& cx, const Call& call, const Shape& shape) {
  const Value axis = call.argument(2, "axis");
  const auto at = axis ? axis_at(cx, axis, shape.size()) : normalize_axis(-1, shape.size());
  if (!at || call.keyword("prepend") || call.keyword("append"))
    return Shape(shape.size(), Size::unknown());
  Shape result = shape;
  result[*at] = result[*at] - (call.argument(1, "n") ? as_size(cx, call.argument(1, "n")) : 1);
  return result;
}

Value same_rank(Context& cx, const Call& call) {
  const ArrayType source = array_argument(cx, call, 0);
  if (source.shape)
    return with_shape(cx, call, {.shape = Shape(source.shape->size(), Size::unknown())});
  OpenShape& open = new_open_shape(cx);
  open.rank = source.open ? source.open->rank : open.rank;
  return with_shape(cx, call, {.open = &open});
}

Value repeat(Context& cx, const Call& call) {
  if (is_absent(call.argument(2, "axis")) && !call.is_open())
    return with_shape(cx, call, {.shape = Shape{Size::unknown()}});
  return call.argument(2, "axis").as<Number>() ? same_rank(cx, call) : with_shape(cx, call, {});
}

Value join_arrays(Context& cx, const Call& call) {
  const bool stacks = call.name.ends_with("stack");
  const auto parts = known_items(cx, call.argument(0));
  const Value given_axis =
      call.argument(1, call.name.starts_with("jax.lax") ? "dimension" : "axis");
  ArrayType whole = array_argument(cx, call, 0);
  whole.dtype = dtype_or(cx, call, call.keyword("dtype"), whole.dtype);
  whole.open = nullptr;
  if (!parts || !whole.shape || call.is_open())
    return make_array(cx, {.backend = whole.backend}, call.span);
  // The shape of the parts as one array is their count, then the shape of one of them.
  Shape shape(whole.shape->begin() + 1, whole.shape->end());
  const auto axis =
      axis_at(cx, given_axis ? given_axis : integer(cx, 0), shape.size() + (stacks ? 1 : 0));
  whole.shape.reset();
  if (axis && stacks) {
    shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(*axis), std::ssize(*parts));
    whole.shape = shape;
  } else if (axis) {
    shape[*axis] = 0;
    for (const Value part : *parts)
      shape[*axis] = shape[*axis] + extent_of(cx, part, static_cast<std::int64_t>(*axis));
    whole.shape = shape;
  }
  return make_array(cx, std::move(whole), call.span);
}

/// `x.at[index].set(value)` and its kin give an array like `x`.
class Updater final : public Object {
public:
  explicit Updater(Value array) : array_(array) {}

  Value subscript(Context& /*cx*/, Value self, Value /*index*/, Span /*span*/) override {
    return self;
  }
  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span span) override {
    if (!is_one_of(name, "set add subtract multiply divide power min max apply"))
      return {};
    const auto like = [array = array_](Context& inner, const Call& call) {
      return make_array(inner, array_type(inner, array), call.span);
    };
    return modelled_function(cx, like, span);
  }

private:
  Value array_;
};

} // namespace

void add_array_shapes(Library& library) {
  constexpr std::string_view with_lax = "numpy jax.numpy array jax.lax";
  library.add(with_lax, "reshape", reshape_array);
  library.add(with_lax, "transpose T", reshaping(transposed));
  library.add(arrays_and_methods, "swapaxes moveaxis", reshaping(with_axes_moved));
  library.add(array_modules, "expand_dims", reshaping(expanded));
  library.add(arrays_and_methods, "squeeze", reshaping(squeezed));
  library.add(array_modules, "atleast_1d atleast_2d", [](Context& cx, const Call& call) {
    return call.positional.size() == 1 ? reshaping(at_least)(cx, call) : Value();
  });
  library.add(array_modules, "diff", reshaping(differenced));
  library.add(arrays_and_methods, "ravel flatten", [](Context& cx, const Call& call) {
    return with_shape(cx, call, {.shape = Shape{count_of(cx, call)}});
  });
  library.add(array_modules, "broadcast_to", [](Context& cx, const Call& call) {
    return with_shape(cx, call, shape_argument(cx, call.argument(1, "shape")));
  });
  library.add("jax.lax", "broadcast_in_dim dynamic_slice", [](Context& cx, const Call& call) {
    const bool is_slice = call.name.ends_with("slice");
    const Value shape = is_slice ? call.argument(2, "slice_sizes") : call.argument(1, "shape");
    return with_shape(cx, call, shape_argument(cx, shape));
  });
  const auto same_shape = [](Context& cx, const Call& call) {
    return with_shape(cx, call, array_argument(cx, call, 0));
  };
  library.add(arrays_and_methods, "copy", same_shape);
  library.add(array_modules, "flip roll", same_shape);
  library.add("jax.lax", "stop_gradient dynamic_update_slice dynamic_update_slice_in_dim",
              same_shape);
  library.add("numpy jax.numpy jax.lax", "pad slice slice_in_dim dynamic_slice_in_dim", same_rank);
  library.add(arrays_and_methods, "repeat", repeat);
  library.add("numpy jax.numpy jax.lax", "concatenate concat stack", join_arrays);
  library.add(array_modules, "shape ndim", [](Context& cx, const Call& call) {
    return describe_array(cx, call.argument(0), last_part(call.name), call.span);
  });
  library.add("array", "at", [](Context& cx, const Call& call) {
    return make_object<Updater>(cx, call.span, call.argument(0));
  });
}

} // namespace kernlint::python
