#include "analyzer/models/torch/torch.h"

#include "analyzer/python/evaluator/values/dtype_tests.h"

namespace kernlint::torch {
namespace {

constexpr std::string_view dtype_family = "torch.dtype";
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> dtype_aliases{
    {{"float", "float32"},
     {"double", "float64"},
     {"half", "float16"},
     {"long", "int64"},
     {"int", "int32"},
     {"short", "int16"}}};

/// The unknown values that are known to be devices, and the device of each tensor that was asked.
struct Devices {
  llvm::DenseMap<const Data*, Device> by_value;
  llvm::DenseMap<const Data*, Value> by_tensor;
};

Value make_device(Context& cx, Device device, Span span) {
  const Value value = something(cx, span);
  state_of<Devices>(cx).by_value[value.data] = device;
  return value;
}

} // namespace

DType dtype_called(std::string_view name) {
  const auto* alias = std::ranges::find(dtype_aliases, name, [](auto& one) { return one.first; });
  return dtype_named(alias == dtype_aliases.end() ? name : alias->second).value_or(DType());
}

DType dtype_or(Context& cx, Value given, DType otherwise) {
  return is_absent(given) ? otherwise : dtype_argument(cx, given, Backend::Unknown);
}

Device device_or(Context& cx, Value given, Device otherwise) {
  if (const auto* name = given.as<String>())
    return name->text.starts_with("cpu") ? Device::Host
           : name->text == "meta"        ? Device::Unknown
                                         : Device::Accelerator;
  if (is_absent(given))
    return otherwise;
  // It stands where a device must, so it is one from here on.
  return state_of<Devices>(cx).by_value[given.data];
}

bool is_device(Context& cx, Value value) {
  return value.as<String>() || state_of<Devices>(cx).by_value.contains(value.data);
}

Value device_attribute(Context& cx, Value tensor, Span span) {
  if (const Value known = state_of<Devices>(cx).by_tensor.lookup(tensor.data))
    return known;
  const Value device = make_device(cx, device_of(tensor), span);
  return state_of<Devices>(cx).by_tensor[tensor.data] = device;
}

Value make_tensor(Context& cx, ArrayType type, DType dtype, Storage storage, Span span) {
  // One of rank 0 is no number.
  if (type.shape && type.shape->empty())
    type = {.open = &cx.open_shapes.emplace_back(OpenShape{.rank = 0})};
  const Value tensor = make_array(cx, {dtype, type.shape, type.open}, span);
  storage.is_torch = true;
  storage_of(cx, tensor) = std::move(storage);
  return tensor;
}

ArrayType shape_from(Context& cx, const Call& call, std::size_t first) {
  if (call.more_positional)
    return {};
  if (call.positional.size() > first + 1)
    return shape_argument(cx, tuple(cx, call.after(first).positional));
  const Value only = call.argument(first, "size");
  return only ? shape_argument(cx, only) : ArrayType();
}

DType dtype_of(Context& cx, Value tensor) {
  return is_array(tensor) ? tested_dtype(cx, array_type(cx, tensor).dtype.strong()) : DType();
}

bool is_dtype(Value value) {
  return value.as<ScalarType>() && value.as<ScalarType>()->family == dtype_family;
}

void add_models(Library& library) {
  library.add("torch", "device", [](Context& cx, const Call& call) {
    return make_device(cx, device_or(cx, call.argument(0, "type"), Device::Unknown), call.span);
  });
  for_each_word("bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 float double "
                "half long int short",
                [&](std::string_view name) {
                  library.add_constant("torch", name, [name](Context& cx) {
                    return make(cx, ScalarType{dtype_called(name), Backend::Unknown, dtype_family});
                  });
                });
  add_factories(library);
  add_methods(library);
  add_autograd(library);
}

} // namespace kernlint::torch
