// The functions that work element by element.
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

using ast::BinaryOp;

/// The dtype that all operands are converted to.
DType common_of(Context& cx, const Call& call, std::span<const Value> operands) {
  const Backend backend = backend_of(cx, call);
  const std::string_view name = last_part(call.name);
  const bool is_compiled = in_compiled_code(cx);
  DType common = operand_of(cx, operands.front()).dtype;
  // Numba's `clip` fills an array like its first argument, and its `where` is no ufunc.
  for (const Value operand :
       operands.subspan(is_compiled && name == "clip" ? operands.size() : 1)) {
    const Operand next{operand_of(cx, operand).dtype, backend, true};
    common = name == "where" ? common_dtype(cx, {common, backend}, next)
                             : promote(cx, BinaryOp::BitOr, {common, backend, true}, next);
  }
  return backend == Backend::Jax ? narrowed_for_jax(common) : common.strong();
}

/// A function of `count` arrays that broadcast. The first `ignored` have no say in the dtype.
Model ufunc(std::size_t count, Gives gives, std::size_t ignored = 0) {
  return [=](Context& cx, const Call& call) {
    Values operands = call.positional;
    if (call.name.ends_with("clip") && !call.is_open())
      operands = {call.argument(0), call.argument(1, call.keyword("min") ? "min" : "a_min"),
                  call.argument(2, call.keyword("max") ? "max" : "a_max")};
    if (operands.size() < count || !operands.front())
      return Value();
    const std::size_t place_of_out = call.name.find("round") == std::string_view::npos ? count : 2;
    if (const Value out = call.argument(place_of_out, "out");
        !is_absent(out) && call.name.starts_with("numpy.")) {
      trace_opaque(cx, call.name, call.positional, {}, call.span);
      trace_opaque(cx, call.name, {out}, {}, call.span);
      return out;
    }
    operands.resize(count);
    std::erase_if(operands, is_absent);
    if (operands.size() <= ignored)
      return Value();
    const Backend backend = backend_of(cx, call);
    const DType common = common_of(cx, call, std::span(operands).subspan(ignored));
    const DType dtype =
        dtype_or(cx, call, call.keyword("dtype"), result_dtype(cx, gives, common, backend));
    Value result = elementwise(cx, operands, dtype, call.span);
    if (auto* number = result.as<Number>())
      number->backend = backend;
    else if (auto* array = result.as<Array>())
      array->backend = backend;
    else if (backend == Backend::Jax)
      result = make_array(cx, {dtype, {}, result.as<Unknown>()->shape, backend}, call.span);
    else if (!is_scalar(cx, result))
      result.as<Unknown>()->operands = {};
    if (in_compiled_code(cx) && ignored == 0 && !call.name.ends_with("clip"))
      announce(cx, {Event::Kind::Elementwise, last_part(call.name), operands, result, call.span});
    return result;
  };
}

template <typename Float>
double limit_of(std::string_view name) {
  using Limits = std::numeric_limits<Float>;
  return name == "min"   ? Limits::lowest()
         : name == "max" ? Limits::max()
         : name == "eps" ? Limits::epsilon()
                         : Limits::min();
}

/// The limits of a float are scalars of its own type, and those of an integer are Python's.
Value limits(Context& cx, const Call& call) {
  const DType dtype = dtype_argument(cx, call.argument(0), backend_of(cx, call));
  const bool is_typed = call.name.ends_with("finfo") || in_compiled_code(cx);
  Record record{"numpy.finfo", {}};
  for_each_word("min max eps tiny smallest_normal", [&](std::string_view name) {
    record.fields[name] =
        is_typed ? scalar(cx, dtype.category() == 3 ? DType() : dtype, Backend::NumPy, call.span)
                 : integer(cx, Size::unknown(), call.span);
    if (auto* number = record.fields[name].as<Number>(); number && dtype == dtypes::float32)
      number->real = limit_of<float>(name);
    else if (number && dtype == dtypes::float64)
      number->real = limit_of<double>(name);
  });
  return make(cx, std::move(record), call.span);
}

Value softmax(Context& cx, const Call& call) {
  if (const auto shape = array_argument(cx, call, 0).shape;
      shape && !is_absent(call.argument(1, "axis")))
    axis_argument(cx, call, call.argument(1, "axis"), shape->size());
  return ufunc(1, Gives::Inexact)(cx, call);
}

} // namespace

void add_array_math(Library& library) {
  constexpr std::string_view with_lax = "numpy jax.numpy jax.lax";
  library.add(
      with_lax,
      "exp exp2 expm1 log log2 log10 log1p sqrt rsqrt cbrt sin cos tan arcsin arccos arctan "
      "asin acos atan sinh cosh tanh arcsinh arccosh arctanh erf erfc erf_inv logistic "
      "deg2rad rad2deg degrees radians fabs rint",
      ufunc(1, Gives::Inexact));
  library.add("jax.scipy.special", "erf erfc expit", ufunc(1, Gives::Inexact));
  library.add(with_lax, "invert bitwise_not nan_to_num population_count clz",
              ufunc(1, Gives::Common));
  library.add(with_lax, "negative neg positive square sign conj conjugate integer_pow",
              ufunc(1, Gives::Numeric));
  library.add("numpy", "reciprocal", ufunc(1, Gives::Numeric));
  library.add("jax.numpy jax.lax", "reciprocal", ufunc(1, Gives::Inexact));
  library.add(with_lax, "floor ceil trunc round around", ufunc(1, Gives::Rounded));
  library.add(with_lax, "abs absolute", ufunc(1, Gives::Real));
  library.add(arrays_and_methods, "real imag", ufunc(1, Gives::Real));
  library.add(with_lax, "isnan isinf isfinite is_finite isposinf isneginf logical_not signbit",
              ufunc(1, Gives::Bool));
  library.add(with_lax,
              "add multiply mul minimum maximum fmin fmax bitwise_and bitwise_or bitwise_xor",
              ufunc(2, Gives::Common));
  library.add(
      with_lax,
      "subtract sub floor_divide div mod rem remainder fmod power pow left_shift right_shift "
      "shift_left shift_right_logical shift_right_arithmetic",
      ufunc(2, Gives::Numeric));
  library.add("jax.lax", "min max", ufunc(2, Gives::Common));
  library.add(with_lax, "divide true_divide arctan2 atan2 hypot logaddexp logaddexp2 copysign",
              ufunc(2, Gives::Inexact));
  library.add(with_lax,
              "equal not_equal less less_equal greater greater_equal eq ne lt le gt ge logical_and "
              "logical_or logical_xor",
              ufunc(2, Gives::Bool));
  library.add("jax.numpy", "isclose", ufunc(2, Gives::Bool));
  library.add(array_modules, "where", [](Context& cx, const Call& call) {
    return call.positional.size() == 1 && call.keywords.empty() && !call.is_open()
               ? (*cx.library.model("numpy.nonzero"))(cx, call)
               : ufunc(3, Gives::Common, 1)(cx, call);
  });
  library.add("jax.lax", "select", ufunc(3, Gives::Common, 1));
  library.add("jax.lax", "clamp", ufunc(3, Gives::Common));
  library.add(arrays_and_methods, "clip", ufunc(3, Gives::Common));
  library.add("jax.nn", "relu relu6", ufunc(1, Gives::Numeric));
  library.add("jax.nn", "sigmoid silu swish gelu softplus log_sigmoid elu tanh",
              ufunc(1, Gives::Inexact));
  library.add("jax.nn", "softmax log_softmax", softmax);
  library.add(array_modules, "finfo iinfo", limits);
  library.add_fallback("jax.numpy jax.nn",
                       [](Context& cx, const Call& call) { return something(cx, call.span); });
}

} // namespace kernlint::python
