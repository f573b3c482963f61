// The functions that work along axes.
#include "analyzer/models/models.h"

namespace kernlint::python {
namespace {

/// The first argument, with the dtype of the result.
ArrayType reduced_argument(Context& cx, const Call& call, Gives gives) {
  ArrayType type = array_argument(cx, call, 0);
  // Whether a weak type stays weak differs from function to function.
  const DType given = type.dtype.weak ? DType() : type.dtype;
  type.dtype =
      dtype_or(cx, call, call.keyword("dtype"), result_dtype(cx, gives, given, type.backend));
  return type;
}

/// `axis` is the argument at `position`.
Model reduction(Gives gives, std::size_t position = 1) {
  return [=](Context& cx, const Call& call) {
    ArrayType type = reduced_argument(cx, call, gives);
    type.open = nullptr;
    const Value axis = call.argument(position, call.name.starts_with("jax.lax.") ? "axes" : "axis");
    const auto keeps = as_flag(cx, call.keyword("keepdims"), false);
    const auto axes = is_absent(axis) ? std::nullopt : axes_argument(cx, axis);
    if (!keeps || call.is_open() || call.positional.size() > position + 1) {
      type = {.backend = type.backend};
    } else if (is_absent(axis) && (!*keeps || type.shape)) {
      type.shape = Shape(*keeps ? type.shape->size() : 0, 1);
    } else if (type.shape && axes) {
      for (const std::int64_t each : *axes)
        axis_argument(cx, call, integer(cx, each), type.shape->size());
      type.shape = reduce(*type.shape, *axes, *keeps);
    } else {
      type.shape.reset();
    }
    return make_array(cx, std::move(type), call.span);
  };
}

/// Keeps the shape along an axis. With no axis it works on the flat array, unless `is_per_row`.
Model along_axis(Gives gives, bool is_per_row) {
  return [=](Context& cx, const Call& call) {
    ArrayType type = reduced_argument(cx, call, gives);
    const Value axis = call.argument(1, "axis");
    if (axis ? axis.as<None>() != nullptr : !is_per_row)
      type.shape = Shape{count_of(cx, call)};
    else if (call.is_open() || call.positional.size() > 2 || (axis && !axis.as<Number>()))
      type = {.backend = type.backend};
    else if (axis && type.shape)
      axis_argument(cx, call, axis, type.shape->size());
    return make_array(cx, std::move(type), call.span);
  };
}

/// Of the whole array, it has the shape of the fractions that are asked for.
Value quantile(Context& cx, const Call& call) {
  if (call.positional.size() != 2 || !call.keywords.empty() || call.is_open())
    return {};
  ArrayType type = array_argument(cx, call, 1);
  type.dtype = in_compiled_code(cx) ? dtypes::float64 : DType();
  return make_array(cx, std::move(type), call.span);
}

Value norm(Context& cx, const Call& call) {
  ArrayType type = array_type(cx, reduction(Gives::Mean, 2)(cx, call));
  type.dtype = array_argument(cx, call, 0).dtype.is_float() ? type.dtype : DType();
  return make_array(cx, std::move(type), call.span);
}

} // namespace

void add_array_reductions(Library& library) {
  library.add(arrays_and_methods, "sum prod", reduction(Gives::Sum));
  library.add(arrays_and_methods, "min max", reduction(Gives::Common));
  library.add(array_modules, "amin amax nanmin nanmax ptp", reduction(Gives::Common));
  library.add("jax.lax", "reduce_sum reduce_max reduce_min", reduction(Gives::Common));
  library.add(array_modules, "nansum nanprod", reduction(Gives::Sum));
  library.add(arrays_and_methods, "mean std var", reduction(Gives::Mean));
  library.add(array_modules, "median nanmean nanmedian nanstd nanvar", reduction(Gives::Mean));
  library.add("jax.nn jax.scipy.special", "logsumexp", reduction(Gives::Inexact));
  library.add(arrays_and_methods, "all any", reduction(Gives::Bool));
  library.add(arrays_and_methods, "argmin argmax", reduction(Gives::Index));
  library.add(array_modules, "count_nonzero nanargmin nanargmax", reduction(Gives::Index));
  library.add("numpy.linalg jax.numpy.linalg", "norm", norm);
  library.add(array_modules, "quantile percentile nanquantile nanpercentile", quantile);
  library.add(arrays_and_methods, "cumsum cumprod", along_axis(Gives::RunningSum, false));
  library.add("jax.lax", "cumsum cumprod cummax cummin", along_axis(Gives::Common, true));
  library.add(arrays_and_methods, "argsort", along_axis(Gives::Index, true));
  library.add(array_modules, "sort", along_axis(Gives::Common, true));
  library.add("numpy", "allclose array_equal", [](Context& cx, const Call& call) {
    return boolean(cx, cx.conditions.flag(), call.span);
  });
}

} // namespace kernlint::python
