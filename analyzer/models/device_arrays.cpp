// CuPy's and PyCUDA's arrays: NumPy's, in the memory of a GPU.
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/arrays/tensors.h"

namespace kernlint::python {
namespace {

/// Gives what the function `original` would, on the device.
Model on_device(std::string original) {
  return [original = std::move(original)](Context& cx, Call call) {
    const Model* model = cx.library.model(original);
    call.name = original;
    const Value host = model ? (*model)(cx, call) : Value();
    if (!host.as<Array>())
      return Value();
    ArrayType type = array_type(cx, host);
    type.backend = Backend::Unknown;
    const Value array = make_array(cx, std::move(type), call.span);
    if (array.as<Array>())
      storage_of(cx, array).device = Device::Accelerator;
    return array;
  };
}

} // namespace

void add_device_arrays(Library& library) {
  for_each_word(
      "zeros ones empty full zeros_like ones_like empty_like full_like array asarray "
      "ascontiguousarray arange linspace eye",
      [&](std::string_view name) { library.add("cupy", name, on_device(concat("numpy.", name))); });
  for_each_word("rand randn", [&](std::string_view name) {
    library.add("cupy.random", name,
                [draw = on_device(concat("numpy.random.", name))](Context& cx, const Call& call) {
                  const Value array = draw(cx, call);
                  if (array.as<Array>() && call.keyword("dtype"))
                    array.as<Array>()->dtype =
                        dtype_argument(cx, call.keyword("dtype"), Backend::NumPy);
                  return array;
                });
  });
  for_each_word("int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 "
                "complex64 complex128 bool_",
                [&](std::string_view name) {
                  library.add_alias(concat("cupy.", name), concat("numpy.", name));
                });
  for_each_word("zeros empty zeros_like empty_like", [&](std::string_view name) {
    library.add("pycuda.gpuarray", name, on_device(concat("numpy.", name)));
  });
  library.add("pycuda.gpuarray", "to_gpu", on_device("numpy.array"));
  library.add("pycuda.driver", "In Out InOut", on_device("numpy.array"));
}

} // namespace kernlint::python
