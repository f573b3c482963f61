#include "analyzer/frameworks/torch/torch.h"

#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::libtorch {
namespace {

constexpr CppFramework::Header models[] = {
#include <models/torch.inc>
};

constexpr auto stand_ins =
    std::to_array<CppFramework::Header>({{"ATen/ c10/ THC/ torch/ pybind11/", ""}});

void add_models(cpp::Library& library) {
  add_properties(library);
  add_options(library);
  add_operations(library);
  add_memory(library);
  add_launches(library);
  add_python_calls(library);
  library.reviews.insert(library.reviews.end(), {record_vacuous_checks, record_long_elements});
}

} // namespace

constinit const CppFramework framework{
    .name = "torch",
    .markers = "ATen/ c10/ THC/ torch/ pybind11/",
    .own_files = "ATen/ATen.h",
    .is_cuda = true,
    .standard = 17,
    .prelude =
        "mutex torch-model/numbers.h torch-model/containers.h torch-model/tensor.h "
        "torch-model/macros.h torch-model/streams.h torch-model/bindings.h torch-model/stable.h",
    .models = models,
    .stand_ins = stand_ins,
    .add_models = add_models,
    .base = &cuda::framework,
    .open_namespaces = "at c10 c10d caffe2 torch pybind11 py",
};

} // namespace kernlint::libtorch
