// What an argument is to MobulaOP, and the little of torch, MXNet and `ctypes` that tells a dtype.
#include "analyzer/frameworks/mobula/python.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/values/containers.h"

namespace kernlint::mobula {
namespace {

using namespace python;
using Kind = Argument::Kind;

/// A tensor or a `ctypes` scalar. Its methods give unknown values.
struct Foreign final : Object {
  explicit Foreign(Argument what) : argument(what) {}
  Argument argument;
};

DType dtype_given(Context& cx, Value value, DType otherwise) {
  if (is_absent(value))
    return otherwise;
  const std::string_view name = external_name(value);
  if (!name.starts_with("torch."))
    return dtype_argument(cx, value, Backend::NumPy);
  const std::string_view own = last_part(name);
  return dtype_named(own == "float"    ? "float32"
                     : own == "double" ? "float64"
                     : own == "half"   ? "float16"
                     : own == "long"   ? "int64"
                     : own == "int"    ? "int32"
                                       : own)
      .value_or(DType());
}

/// Other frameworks' code has tensors too, and for it they stay unknown.
Model tensor_maker(Argument::Library library, DType otherwise, bool copies_dtype) {
  return [=](Context& cx, const Call& call) {
    if (!is_in_use(cx) || call.is_open() ||
        (library == Argument::Library::MXNet && call.positional.size() > 2))
      return Value();
    const Argument source = describe_argument(cx, call.argument(0));
    // MXNet's `array` keeps the dtype of one of its own, and makes float32 of anything else.
    const bool keeps =
        copies_dtype || (last_part(call.name) == "array" &&
                         (source.kind == Kind::Unknown || source.library == library));
    const DType dtype = dtype_given(cx, call.keyword("dtype"),
                                    !keeps                       ? otherwise
                                    : source.kind == Kind::Array ? source.dtype
                                                                 : DType());
    return make_object<Foreign>(cx, call.span, Argument{Kind::Array, dtype, library});
  };
}

} // namespace

Argument describe_argument(Context& cx, Value value) {
  if (!value)
    return {Kind::Missing};
  value = narrow(cx, value);
  Argument argument{.origin = value.origin};
  const auto* array = value.as<Array>();
  if (const auto* foreign = value.object<Foreign>()) {
    argument = foreign->argument;
    argument.origin = value.origin;
  } else if (const auto* number = value.as<Number>();
             number && (number->backend == Backend::Python || number->backend == Backend::NumPy)) {
    argument.kind = number->backend == Backend::Python ? Kind::Number : Kind::NumPyScalar;
    argument.dtype = number->dtype.strong();
  } else if (array && array->backend == Backend::NumPy) {
    const ArrayType type = array_type(cx, value);
    argument.kind = Kind::Array;
    argument.dtype = type.dtype.strong();
    argument.count = type.shape ? element_count(*type.shape) : Size::unknown();
  } else if (is_sequence(value)) {
    argument.kind = Kind::Sequence;
  }
  return argument;
}

Value make_like(Context& cx, Value model, Span span) {
  const Argument argument = describe_argument(cx, model);
  if (argument.kind != Kind::Array)
    return something(cx, span);
  if (argument.library != Argument::Library::NumPy)
    return make_object<Foreign>(cx, span, argument);
  return make_array(cx, {argument.dtype, std::nullopt, &new_open_shape(cx), Backend::NumPy}, span);
}

void add_tensors(Library& library) {
  constexpr std::string_view mxnet = "mxnet.nd mxnet.ndarray";
  library.add("torch", "zeros ones empty rand randn eye",
              tensor_maker(Argument::Library::Torch, dtypes::float32, false));
  library.add("torch", "arange full randint", tensor_maker(Argument::Library::Torch, {}, false));
  library.add("torch",
              "zeros_like ones_like empty_like rand_like randn_like from_numpy tensor as_tensor",
              tensor_maker(Argument::Library::Torch, {}, true));
  library.add(mxnet, "zeros ones empty array",
              tensor_maker(Argument::Library::MXNet, dtypes::float32, false));
  library.add(mxnet, "zeros_like ones_like", tensor_maker(Argument::Library::MXNet, {}, true));
  for (const auto& [names, dtype] :
       {std::pair("c_int c_int32", dtypes::int32), std::pair("c_long c_int64", dtypes::int64),
        std::pair("c_float", dtypes::float32), std::pair("c_double", dtypes::float64)}) {
    library.add("ctypes", names, [type = dtype](Context& cx, const Call& call) {
      return is_in_use(cx) ? make_object<Foreign>(cx, call.span, Argument{Kind::CtypesScalar, type})
                           : Value();
    });
  }
}

} // namespace kernlint::mobula
