#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::cuda {
namespace {

constexpr CppFramework::Header models[] = {
#include <models/cuda.inc>
};

constexpr std::array<CppFramework::Header, 9> stand_ins{{
    {"cuda.h", "#include <cuda-model/driver.h>"},
    {"cublas_v2.h cublasLt.h cufft.h cufftXt.h", "#include <cuda-model/libraries.h>"},
    {"cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h "
     "cuda_gl_interop.h cuda_pipeline_primitives.h device_launch_parameters.h device_functions.h "
     "device_atomic_functions.h builtin_types.h driver_types.h driver_functions.h vector_types.h "
     "vector_functions.h texture_types.h surface_functions.h channel_descriptor.h math_functions.h "
     "host_defines.h",
     ""},
    {"cuda_fp16.h cuda_bf16.h cuda_fp8.h", "#include <cuda-model/half.h>"},
    {"cooperative_groups.h cooperative_groups/reduce.h cooperative_groups/scan.h "
     "cooperative_groups/memcpy_async.h",
     "#include <cuda-model/groups.h>"},
    {"cuda/barrier cuda/pipeline cuda/atomic cuda_pipeline.h cuda/std/atomic cuda/std/type_traits "
     "cuda/std/limits cuda/std/utility cuda/std/array cuda/std/tuple cuda/std/cstdint "
     "cuda/std/functional",
     "#include <cuda-model/libcudacxx.h>"},
    {"mma.h", "#include <cuda-model/mma.h>"},
    {"curand_kernel.h", "#include <cuda-model/random.h>"},
    {"cuComplex.h math_constants.h", "#include <cuda-model/numbers.h>"},
}};

void add_models(cpp::Library& library) {
  add_launches(library);
  add_memory(library);
  add_intrinsics(library);
  add_groups(library);
  library.reviews.push_back(review_declarations);
}

} // namespace

constinit const CppFramework framework{
    .name = "cuda",
    .markers =
        "__global__ __device__ __shared__ __CUDA_ARCH__ <<< cudaMalloc cudaMem cudaHost "
        "cudaLaunch cudaStream cudaDevice cudaSetDevice cudaGet cudaEvent cudaFree cudaProfiler",
    .own_files = "cuda_runtime_api.h",
    .is_cuda = true,
    .standard = 17,
    .prelude =
        "cuda-model/language.h cuda-model/runtime.h cuda-model/textures.h cuda-model/intrinsics.h",
    .models = models,
    .stand_ins = stand_ins,
    .find_kernels =
        [](std::span<const cpp::Token> tokens) { return find_definitions(tokens, "__global__"); },
    .add_models = add_models,
    .launchers = "<<< cudaLaunchKernel cudaLaunchCooperativeKernel cudaLaunchKernelEx "
                 "cudaLaunchKernelExC cudaGraphAddKernelNode cuLaunchKernel cuLaunchKernelEx "
                 "cuLaunchCooperativeKernel",
    .closed_namespaces = "cooperative_groups cub cuda nvcuda",
    .open_namespaces = "thrust",
};

} // namespace kernlint::cuda
