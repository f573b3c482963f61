// The functions that rearrange arrays.
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

#include <algorithm>
#include <numeric>

namespace kernlint::python {
namespace {

using Reshaper = std::optional<Shape> (*)(Context&, const Call&, const Shape&);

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

bool cannot_hold(const Shape& target, Size count) {
  if (std::ranges::count(target, Size(-1)) == 0)
    return std::ranges::all_of(target, [](Size extent) { return less(extent, 0) == Truth::No; }) &&
           equal(element_count(target), count) == Truth::No;
  const auto rest = (0 - element_count(target)).constant();
  return rest > 0 && count.constant() && count.offset() % *rest != 0;
}

Value reshape_array(Context& cx, const Call& call) {
  ArrayType target = shape_argument(cx, spread_argument(cx, call, "shape"));
  if (target.shape && cannot_hold(*target.shape, count_of(cx, call))) {
    refuse_shape(cx, call, Misfit::Kind::Reshape, {*target.shape});
    target.shape = Shape(target.shape->size(), Size::unknown());
  } else if (target.shape) {
    target.shape = reshape(count_of(cx, call), *target.shape);
  } else if (target.open && target.open->source) {
    target.open = nullptr;
  }
  return with_shape(cx, call, std::move(target));
}

Value stretch(Context& cx, const Call& call) {
  const ArrayType target = shape_argument(cx, call.argument(1, "shape"));
  const auto shape = array_argument(cx, call, 0).shape;
  const auto stays = [&](AxisPair axes) {
    const Size extent = (*shape)[axes.left];
    return equal(extent, 1) != Truth::No || equal(extent, (*target.shape)[axes.right]) != Truth::No;
  };
  if (shape && target.shape && call.name.ends_with("_to") &&
      (shape->size() > target.shape->size() ||
       !std::ranges::all_of(aligned_axes(*shape, *target.shape), stays)))
    refuse_shape(cx, call, Misfit::Kind::Stretch, {*target.shape});
  return with_shape(cx, call, target);
}

std::optional<Shape> with_axes_added(Context& cx, const Call& call, const Shape& shape) {
  auto leading = shape_argument(cx, call.argument(1, "sizes")).shape;
  if (leading)
    leading->insert(leading->end(), shape.begin(), shape.end());
  return leading;
}

std::optional<Shape> transposed(Context& cx, const Call& call, const Shape& shape) {
  const Value order =
      spread_argument(cx, call, call.name.starts_with("jax.lax.") ? "permutation" : "axes");
  if (is_absent(order))
    return Shape(shape.rbegin(), shape.rend());
  const auto axes = axes_argument(cx, order);
  if (axes && axes->size() != shape.size())
    refuse_shape(cx, call, Misfit::Kind::Permutation, {}, std::ssize(*axes));
  return axes ? permute(shape, *axes) : Shape(shape.size(), Size::unknown());
}

std::optional<Shape> with_last_axes_swapped(Context& /*cx*/, const Call& /*call*/,
                                            const Shape& shape) {
  if (shape.size() < 2)
    return std::nullopt;
  Shape swapped = shape;
  std::swap(swapped.back(), swapped[shape.size() - 2]);
  return swapped;
}

std::optional<Shape> with_axes_moved(Context& cx, const Call& call, const Shape& shape) {
  const auto from = axis_argument(cx, call, call.argument(1), shape.size());
  const auto to = axis_argument(cx, call, call.argument(2), shape.size());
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

std::string_view axis_keyword(const Call& call) {
  return call.name.starts_with("jax.lax.") ? "dimensions" : "axis";
}

std::optional<Shape> expanded(Context& cx, const Call& call, const Shape& shape) {
  const auto axes = axes_argument(cx, call.argument(1, axis_keyword(call)));
  if (!axes)
    return std::nullopt;
  std::set<std::size_t> positions;
  for (const std::int64_t axis : *axes) {
    const auto position = axis_argument(cx, call, integer(cx, axis), shape.size() + axes->size());
    if (!position || !positions.insert(*position).second)
      return std::nullopt;
  }
  Shape result = shape;
  for (const std::size_t position : positions)
    result.insert(result.begin() + static_cast<std::ptrdiff_t>(position), 1);
  return result;
}

std::optional<Shape> squeezed(Context& cx, const Call& call, const Shape& shape) {
  if (const Value axis = call.argument(1, axis_keyword(call)); !is_absent(axis)) {
    const auto axes = axes_argument(cx, axis);
    for (const std::int64_t each : axes.value_or(std::vector<std::int64_t>())) {
      const auto at = axis_argument(cx, call, integer(cx, each), shape.size());
      if (at && equal(shape[*at], 1) == Truth::No) {
        refuse_shape(cx, call, Misfit::Kind::Squeeze, {}, each);
        return std::nullopt;
      }
    }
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
  const auto at =
      axis ? axis_argument(cx, call, axis, shape.size()) : normalize_axis(-1, shape.size());
  if (!at || call.keyword("prepend") || call.keyword("append"))
    return Shape(shape.size(), Size::unknown());
  Shape result = shape;
  result[*at] = result[*at] - (call.argument(1, "n") ? as_size(cx, call.argument(1, "n")) : 1);
  if (result[*at].constant().value_or(0) < 0)
    result[*at] = 0;
  return result;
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
    const auto like = [array = array_, name](Context& inner, Call call) {
      const Value updated = make_array(inner, array_type(inner, array), call.span);
      call.name = keep(inner, concat("at.", name));
      announce(inner, {Event::Kind::Function, call.name, {array}, updated, call.span, &call});
      return updated;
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
  library.add("array", "mT", reshaping(with_last_axes_swapped));
  library.add("numpy jax.numpy jax.lax", "expand_dims", reshaping(expanded));
  library.add(with_lax, "squeeze", reshaping(squeezed));
  library.add(array_modules, "atleast_1d atleast_2d", [](Context& cx, const Call& call) {
    return call.positional.size() == 1 ? reshaping(at_least)(cx, call) : Value();
  });
  library.add(array_modules, "diff", reshaping(differenced));
  library.add(arrays_and_methods, "ravel flatten", [](Context& cx, const Call& call) {
    return with_shape(cx, call, {.shape = Shape{count_of(cx, call)}});
  });
  library.add("numpy jax.numpy jax.lax", "broadcast_to broadcast_in_dim", stretch);
  library.add("jax.lax", "broadcast", reshaping(with_axes_added));
  const auto same_shape = [](Context& cx, const Call& call) {
    return with_shape(cx, call, array_argument(cx, call, 0));
  };
  library.add(arrays_and_methods, "copy", same_shape);
  library.add(array_modules, "flip flipud fliplr roll", same_shape);
  library.add("jax.lax", "rev stop_gradient dynamic_update_slice dynamic_update_slice_in_dim",
              same_shape);
  library.add("array", "resize", [](Context& cx, const Call& call) {
    if (auto* array = call.argument(0).as<Array>())
      array->open = &new_open_shape(cx);
    return Value();
  });
  library.add(array_modules, "shape ndim size", [](Context& cx, const Call& call) {
    const bool is_plain = call.positional.size() == 1 && call.keywords.empty();
    return is_plain ? describe_array(cx, call.argument(0), last_part(call.name), call.span)
                    : Value();
  });
  library.add("array", "at", [](Context& cx, const Call& call) {
    return make_object<Updater>(cx, call.span, call.argument(0));
  });
}

} // namespace kernlint::python
