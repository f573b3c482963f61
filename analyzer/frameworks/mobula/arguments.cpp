// What an argument is to MobulaOP, and the little of MXNet and `ctypes` that tells a dtype.
#include "analyzer/frameworks/mobula/python.h"
#include "analyzer/models/torch/torch.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/values/containers.h"

namespace kernlint::mobula {
namespace {

using namespace python;
using Kind = Argument::Kind;

/// An array of MXNet or a `ctypes` scalar. Its methods give unknown values.
struct Foreign final : Object {
  explicit Foreign(Argument what) : argument(what) {}
  Argument argument;
};

/// Other frameworks' code may have MXNet's arrays too, and for it they stay unknown.
Model mxnet_maker(bool copies_dtype) {
  return [=](Context& cx, const Call& call) {
    if (!is_in_use(cx) || call.is_open() || call.positional.size() > 2)
      return Value();
    const Argument source = describe_argument(cx, call.argument(0));
    // `array` keeps the dtype of one of MXNet's own, and makes float32 of anything else.
    const bool keeps =
        copies_dtype ||
        (last_part(call.name) == "array" &&
         (source.kind == Kind::Unknown || source.library == Argument::Library::MXNet));
    const Value given = call.keyword("dtype");
    const DType dtype = !is_absent(given)            ? dtype_argument(cx, given, Backend::NumPy)
                        : !keeps                     ? dtypes::float32
                        : source.kind == Kind::Array ? source.dtype
                                                     : DType();
    return make_object<Foreign>(cx, call.span,
                                Argument{Kind::Array, dtype, Argument::Library::MXNet});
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
  } else if (array && array->storage && array->storage->is_torch) {
    argument = {Kind::Array, array->dtype.is_known() ? array->dtype.strong() : DType(),
                Argument::Library::Torch};
    argument.origin = value.origin;
    argument.count = tensor_of(cx, value).count;
  } else if (is_sequence(value)) {
    argument.kind = Kind::Sequence;
  }
  return argument;
}

Value make_like(Context& cx, Value model, Span span) {
  const Argument argument = describe_argument(cx, model);
  if (argument.kind != Kind::Array)
    return something(cx, span);
  if (argument.library == Argument::Library::Torch)
    return torch::make_tensor(cx, {}, argument.dtype, {device_of(model)}, span);
  if (argument.library == Argument::Library::MXNet)
    return make_object<Foreign>(cx, span, argument);
  return make_array(cx, {argument.dtype, std::nullopt, &new_open_shape(cx), Backend::NumPy}, span);
}

void add_tensors(Library& library) {
  constexpr std::string_view mxnet = "mxnet.nd mxnet.ndarray";
  library.add(mxnet, "zeros ones empty array", mxnet_maker(false));
  library.add(mxnet, "zeros_like ones_like", mxnet_maker(true));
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
