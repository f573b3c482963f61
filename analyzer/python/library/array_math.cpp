// Ufuncs, reductions and products.
#include "analyzer/python/evaluator/tracer.h"
#include "analyzer/python/library/models.h"
#include "analyzer/source/text.h"

namespace kernlint::python {
namespace {

using ast::BinaryOp;

enum class Gives : std::uint8_t { Common, Inexact, Real, Bool, Index, Sum };

DType result_dtype(Gives gives, DType common, Backend backend) {
  if (gives == Gives::Bool)
    return dtypes::boolean;
  if (gives == Gives::Index)
    return default_dtype(1, backend);
  if (gives == Gives::Common)
    return common;
  if (gives == Gives::Real && common.kind == DType::Kind::Complex)
    return {DType::Kind::Float, static_cast<std::uint8_t>(common.bits / 2)};
  if (common.is_inexact() || (gives == Gives::Real && common.is_known()))
    return common;
  // What NumPy makes of a narrow integer depends on its width, and Numba differs again.
  const bool is_default = common.strong() == default_dtype(1, backend) || common.weak;
  if (gives == Gives::Sum)
    return is_default || common.is_bool() ? default_dtype(1, backend) : DType();
  return is_default && common.is_known() ? default_dtype(2, backend) : DType();
}

/// A function of `count` arrays that broadcast. The first `ignored` have no say in the dtype.
Model ufunc(std::size_t count, Gives gives, std::size_t ignored = 0) {
  return [=](Context& cx, const Call& call) {
    if (call.positional.size() < count)
      return Value();
    if (const Value out = call.argument(count, "out"); out && call.name.starts_with("numpy.")) {
      trace_opaque(cx, call.name, call.positional, {}, call.span);
      trace_opaque(cx, call.name, {out}, {}, call.span);
      return out;
    }
    Values operands(call.positional.begin(),
                    call.positional.begin() + static_cast<std::ptrdiff_t>(count));
    std::erase_if(operands, is_absent);
    if (operands.size() <= ignored)
      return Value();
    const Backend backend = backend_of(cx, call);
    Operand common = operand_of(cx, operands[ignored]);
    for (const Value operand : std::span(operands).subspan(ignored + 1)) {
      const Operand next = operand_of(cx, operand);
      common = {promote(cx, BinaryOp::BitOr, {common.dtype, backend, common.is_array}, next),
                backend, common.is_array || next.is_array};
    }
    if (common.dtype.weak && common.dtype.is_known())
      common.dtype = backend == Backend::Jax
                         ? default_dtype(common.dtype.category(), backend).weakened()
                         : common.dtype.strong();
    const DType dtype =
        dtype_or(cx, call, call.keyword("dtype"), result_dtype(gives, common.dtype, backend));
    Value result = elementwise(cx, operands, dtype, call.span);
    if (auto* number = result.as<Number>())
      number->backend = backend;
    else if (auto* array = result.as<Array>())
      array->backend = backend;
    else if (backend == Backend::Jax)
      result = make_array(cx, {dtype, {}, result.as<Unknown>()->shape, backend}, call.span);
    else
      result.as<Unknown>()->operands.resize(is_scalar(cx, result) ? operands.size() : 0);
    if (cx.dialect && ignored == 0 && !call.name.ends_with("clip"))
      cx.dialect->observe(
          cx, {Event::Kind::Elementwise, last_part(call.name), operands, result, call.span});
    return result;
  };
}

Model reduction(Gives gives) {
  return [gives](Context& cx, const Call& call) {
    ArrayType type = array_argument(cx, call, 0);
    type.dtype =
        dtype_or(cx, call, call.keyword("dtype"), result_dtype(gives, type.dtype, type.backend));
    type.open = nullptr;
    const Value axis = call.argument(1, "axis");
    const auto keeps = as_flag(cx, call.keyword("keepdims"), false);
    const auto axes = is_absent(axis) ? std::nullopt : axes_argument(cx, axis);
    if (!keeps || call.is_open() || call.positional.size() > 2)
      type = {.backend = type.backend};
    else if (is_absent(axis) && (!*keeps || type.shape))
      type.shape = Shape(*keeps ? type.shape->size() : 0, 1);
    else
      type.shape = type.shape && axes ? reduce(*type.shape, *axes, *keeps) : std::nullopt;
    return make_array(cx, std::move(type), call.span);
  };
}

/// Keeps the shape along an axis. With no axis it works on the flat array, unless `is_per_row`.
Model along_axis(Gives gives, bool is_per_row) {
  return [=](Context& cx, const Call& call) {
    ArrayType type = array_argument(cx, call, 0);
    type.dtype =
        dtype_or(cx, call, call.keyword("dtype"), result_dtype(gives, type.dtype, type.backend));
    const Value axis = call.argument(1, "axis");
    if (axis ? axis.as<None>() != nullptr : !is_per_row)
      type.shape = Shape{size_if_integer(cx, describe_array(cx, call.argument(0), "size", {}))};
    else if (call.is_open() || (axis && !axis.as<Number>()))
      type = {.backend = type.backend};
    return make_array(cx, std::move(type), call.span);
  };
}

Value dot(Context& cx, const Call& call) {
  if (call.positional.size() != 2)
    return {};
  const auto left = array_type(cx, call.argument(0)).shape;
  const auto right = array_type(cx, call.argument(1)).shape;
  ArrayType type =
      array_type(cx, matrix_product(cx, call.argument(0), call.argument(1), call.span));
  // Past two dimensions, `dot` is not `matmul`.
  if (call.name.ends_with("dot") && left && right && right->size() > 2 && left->size() > 1)
    type.shape.reset();
  type.backend = backend_of(cx, call);
  type.dtype = dtype_or(cx, call, call.keyword("preferred_element_type"), type.dtype);
  return make_array(cx, std::move(type), call.span);
}

Value any_array(Context& cx, const Call& call) {
  return make_array(cx, {.backend = backend_of(cx, call)}, call.span);
}

} // namespace

void add_array_math(Library& library) {
  constexpr std::string_view with_lax = "numpy jax.numpy jax.lax";
  library.add(
      with_lax,
      "exp exp2 expm1 log log2 log10 log1p sqrt rsqrt cbrt sin cos tan arcsin arccos arctan "
      "sinh cosh tanh arcsinh arccosh arctanh erf logistic deg2rad rad2deg",
      ufunc(1, Gives::Inexact));
  library.add(with_lax,
              "negative positive square sign floor ceil trunc rint conj conjugate invert "
              "reciprocal bitwise_not",
              ufunc(1, Gives::Common));
  library.add(with_lax, "abs absolute fabs", ufunc(1, Gives::Real));
  library.add(arrays_and_methods, "real imag", ufunc(1, Gives::Real));
  library.add(array_modules, "isnan isinf isfinite logical_not signbit", ufunc(1, Gives::Bool));
  library.add(array_modules,
              "add subtract multiply floor_divide mod remainder fmod power minimum maximum fmin "
              "fmax bitwise_and bitwise_or bitwise_xor left_shift right_shift",
              ufunc(2, Gives::Common));
  library.add("jax.lax", "add sub mul div rem min max", ufunc(2, Gives::Common));
  library.add(array_modules, "divide true_divide arctan2 hypot logaddexp",
              ufunc(2, Gives::Inexact));
  library.add(array_modules,
              "equal not_equal less less_equal greater greater_equal logical_and logical_or "
              "logical_xor",
              ufunc(2, Gives::Bool));
  library.add(array_modules, "where", ufunc(3, Gives::Common, 1));
  library.add("jax.lax", "select", ufunc(3, Gives::Common, 1));
  library.add(arrays_and_methods, "clip", ufunc(3, Gives::Common));
  library.add("jax.nn", "relu sigmoid silu swish gelu softplus softmax log_softmax",
              ufunc(1, Gives::Inexact));

  library.add(arrays_and_methods, "sum prod nansum", reduction(Gives::Sum));
  library.add(arrays_and_methods, "min max amin amax nanmin nanmax", reduction(Gives::Common));
  library.add(arrays_and_methods, "mean std var median nanmean", reduction(Gives::Inexact));
  library.add(arrays_and_methods, "all any", reduction(Gives::Bool));
  library.add(arrays_and_methods, "argmin argmax count_nonzero", reduction(Gives::Index));
  library.add(arrays_and_methods, "cumsum cumprod", along_axis(Gives::Sum, false));
  library.add(arrays_and_methods, "argsort", along_axis(Gives::Index, true));
  library.add(array_modules, "sort", along_axis(Gives::Common, true));
  library.add("numpy jax.numpy jax.lax array", "dot matmul", dot);

  library.add(array_modules, "einsum tile take take_along_axis outer tril triu", any_array);
  library.add("jax.lax", "dot_general bitcast_convert_type", any_array);
  library.add_fallback("jax.numpy jax.nn",
                       [](Context& cx, const Call& call) { return something(cx, call.span); });
}

} // namespace kernlint::python
