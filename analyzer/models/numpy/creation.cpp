// Dtypes, and the functions that make arrays.
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

Value finish(Context& cx, const Call& call, ArrayType type, Value dtype, DType otherwise) {
  type.dtype = dtype_or(cx, call, dtype, otherwise);
  type.backend = backend_of(cx, call);
  return make_array(cx, std::move(type), call.span);
}

DType default_float(Context& cx, const Call& call) {
  return default_dtype(2, backend_of(cx, call));
}

Value allocate(Context& cx, const Call& call) {
  return finish(cx, call, shape_argument(cx, call.argument(0, "shape")), call.argument(1, "dtype"),
                default_float(cx, call));
}

/// Another width changes the last axis, or in TPU's function the one before it.
Value reinterpret(Context& cx, const Call& call) {
  ArrayType type = array_argument(cx, call, 0);
  const DType dtype = dtype_argument(cx, call.argument(1, "new_dtype"), type.backend);
  if (!dtype.is_known() || dtype.bits != type.dtype.bits)
    type = {.backend = type.backend};
  type.dtype = dtype;
  return make_array(cx, std::move(type), call.span);
}

Value full(Context& cx, const Call& call) {
  return finish(cx, call, shape_argument(cx, call.argument(0, "shape")), call.argument(2, "dtype"),
                array_argument(cx, call, 1, "fill_value").dtype);
}

Value allocate_like(Context& cx, const Call& call) {
  const ArrayType like = array_argument(cx, call, 0);
  const Value shape = call.keyword("shape");
  const Value dtype = call.argument(call.name.ends_with("full_like") ? 2 : 1, "dtype");
  return finish(cx, call, is_absent(shape) ? like : shape_argument(cx, shape), dtype, like.dtype);
}

Value convert(Context& cx, const Call& call) {
  const ArrayType source = call.keyword("ndmin") ? ArrayType() : array_argument(cx, call, 0);
  return finish(cx, call, source, call.argument(1, "dtype"), source.dtype);
}

Value cast(Context& cx, const Call& call, Value source, DType dtype, Backend backend) {
  dtype = backend == Backend::Jax ? narrowed_for_jax(dtype) : dtype;
  ArrayType type = array_type(cx, source);
  const bool keeps_value = dtype.is_integer() && type.dtype.is_integer();
  type.dtype = dtype;
  type.backend = backend;
  const Value result = make_array(cx, std::move(type), call.span);
  if (auto* number = result.as<Number>(); number && keeps_value) {
    // A narrow type wraps around.
    constexpr int wide = 32;
    const Size size = size_if_integer(cx, source);
    if (dtype.bits >= wide && (dtype.kind == DType::Kind::Signed || less(size, 0) == Truth::No))
      number->integer = size;
  }
  if (source)
    trace_compute(cx, ir::Operator::Cast, {source}, result, call.span);
  return result;
}

Value arange(Context& cx, const Call& call) {
  const std::size_t count = std::min<std::size_t>(call.positional.size(), 3);
  DType dtype = dtypes::int64.weakened();
  for (const Value bound : std::span(call.positional).first(count))
    dtype = promote(cx, ast::BinaryOp::Add, {dtype}, operand_of(cx, bound));
  Size length = Size::unknown();
  const bool is_plain =
      call.keywords.size() == (call.keyword("dtype") ? 1U : 0U) && !call.is_open();
  // With floats, one more at the stop is one more element all the same.
  if (count > 0 && is_plain && !dtype.is_inexact() && (count == 1 || dtype.is_integer())) {
    const Call bounds{.positional = {call.positional.begin(),
                                     call.positional.begin() + static_cast<std::ptrdiff_t>(count)}};
    length = as_size(cx, length_of(cx, call_value(cx, external(cx, "builtins.range"), bounds), {}));
    if (count == 1 && !length.constant())
      length = as_size(cx, call.argument(0));
  }
  const DType natural =
      dtype.is_known() ? default_dtype(dtype.category(), backend_of(cx, call)) : DType();
  return finish(cx, call, {.shape = Shape{length}}, call.argument(3, "dtype"), natural);
}

Value linspace(Context& cx, const Call& call) {
  constexpr std::int64_t default_count = 50;
  if (call.keyword("retstep") || call.is_open())
    return {};
  const Value count = call.argument(2, "num");
  ArrayType type{.shape = Shape{count ? as_size(cx, count) : default_count}};
  // Numba's takes scalars only; NumPy's also takes arrays for its ends.
  for (const Value end : {call.argument(0, "start"), call.argument(1, "stop")}) {
    if (in_compiled_code(cx))
      mark_scalar(cx, end);
    else if (!is_scalar(cx, end))
      type.shape.reset();
  }
  return finish(cx, call, type, call.keyword("dtype"), default_float(cx, call));
}

Value eye(Context& cx, const Call& call) {
  const Size rows = as_size(cx, call.argument(0, "N"));
  const Value columns = call.name.ends_with("eye") ? call.argument(1, "M") : Value();
  const Value dtype = call.argument(call.name.ends_with("eye") ? 3 : 1, "dtype");
  return finish(cx, call, {.shape = Shape{rows, is_absent(columns) ? rows : as_size(cx, columns)}},
                dtype, default_float(cx, call));
}

Value shape_and_dtype(Context& cx, const Call& call) {
  ArrayType type = shape_argument(cx, call.argument(0, "shape"));
  type.dtype = dtype_argument(cx, call.argument(1, "dtype"), Backend::Jax);
  type.backend = Backend::Jax;
  return make_array(cx, std::move(type), call.span);
}

void add_dtypes(Library& library) {
  const auto add = [&](std::string_view name, std::string_view meaning) {
    for (const Backend backend : {Backend::NumPy, Backend::Jax}) {
      library.add_constant(backend == Backend::Jax ? "jax.numpy" : "numpy", name, [=](Context& cx) {
        return make(cx, ScalarType{*dtype_named(meaning), backend});
      });
    }
  };
  for_each_word("bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 bfloat16 float32 "
                "float64 complex64 complex128",
                [&](std::string_view name) { add(name, name); });
  add("bool_", "bool");
  add("single", "float32");
  add("double", "float64");
  add("intc", "int32");
  add("intp", "int64");
  add("int_", "int64");
  library.add_constant(array_modules, "newaxis", [](Context& cx) { return none(cx); });
  library.add(array_modules, "dtype", [](Context& cx, const Call& call) {
    return make(cx, ScalarType{dtype_argument(cx, call.argument(0), Backend::NumPy)}, call.span);
  });
  library.add("dtype", "__call__", [](Context& cx, const Call& call) {
    const ScalarType& type = *call.argument(0).as<ScalarType>();
    return cast(cx, call, call.argument(1), type.dtype, type.backend);
  });
  const auto as_type = [](Context& cx, const Call& call) {
    const Backend backend = backend_of(cx, call);
    const Value dtype = call.argument(1, call.name.starts_with("jax.lax.") ? "new_dtype" : "dtype");
    // In JAX, one of Python's own types may give a weak one.
    const bool may_be_weak = backend == Backend::Jax && !external_name(dtype).empty();
    return cast(cx, call, call.argument(0),
                may_be_weak ? DType() : dtype_argument(cx, dtype, backend), backend);
  };
  library.add(arrays_and_methods, "astype", as_type);
  library.add("jax.lax", "convert_element_type", as_type);
  library.add("jax.lax", "bitcast_convert_type", reinterpret);
}

} // namespace

void add_array_creation(Library& library) {
  library.add_package("numpy");
  add_dtypes(library);
  library.add(array_modules, "zeros ones empty", allocate);
  library.add("numpy jax.numpy jax.lax", "full", full);
  library.add("numpy jax.numpy jax.lax", "zeros_like ones_like empty_like full_like",
              allocate_like);
  library.add(array_modules, "array asarray ascontiguousarray asfortranarray", convert);
  library.add(array_modules, "arange", arange);
  library.add(array_modules, "linspace", linspace);
  library.add(array_modules, "eye identity", eye);
  library.add("jax.nn", "one_hot", [](Context& cx, const Call& call) {
    auto shape = call.keyword("axis") ? std::nullopt : array_argument(cx, call, 0).shape;
    if (shape)
      shape->push_back(as_size(cx, call.argument(1, "num_classes")));
    return finish(cx, call, {.shape = shape}, call.keyword("dtype"), dtypes::float32);
  });
  library.add("jax", "ShapeDtypeStruct", shape_and_dtype);
  library.add("jax.lax", "broadcasted_iota iota", [](Context& cx, const Call& call) {
    return finish(cx, call, shape_argument(cx, call.argument(1, "shape")),
                  call.argument(0, "dtype"), {});
  });
}

} // namespace kernlint::python
