#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::cuda {
namespace {

constexpr CppFramework::Header models[] = {
#include <models/cuda.inc>
};

constexpr CppFramework::Header stand_ins[] = {
    {"cuda.h", "#include <cuda-model/driver.h>"},
    {"cublas_v2.h cublasLt.h cufft.h cufftXt.h", "#include <cuda-model/libraries.h>"},
    {"cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h "
     "cuda_gl_interop.h cuda_pipeline_primitives.h device_launch_parameters.h device_functions.h "
     "device_atomic_functions.h builtin_types.h driver_types.h driver_functions.h vector_types.h "
     "vector_functions.h texture_types.h surface_functions.h channel_descriptor.h "
     "math_functions.h host_defines.h",
     ""},
    {"cuda_fp16.h cuda_bf16.h", "#include <cuda-model/half.h>"},
    {"cooperative_groups.h cooperative_groups/reduce.h cooperative_groups/scan.h "
     "cooperative_groups/memcpy_async.h",
     "#include <cuda-model/groups.h>"},
    {"cuda/bit cuda/cmath cuda/functional cuda/memory cuda/numeric cuda/stream_ref "
     "cuda/type_traits cuda/utility cuda/version cuda/std/algorithm cuda/std/array cuda/std/bit "
     "cuda/std/cassert cuda/std/cfloat cuda/std/chrono cuda/std/climits cuda/std/cmath "
     "cuda/std/complex cuda/std/concepts cuda/std/cstddef cuda/std/cstdint cuda/std/cstdlib "
     "cuda/std/cstring cuda/std/ctime cuda/std/functional cuda/std/initializer_list "
     "cuda/std/iterator cuda/std/limits cuda/std/memory cuda/std/numeric cuda/std/optional "
     "cuda/std/ratio cuda/std/string_view cuda/std/tuple cuda/std/type_traits cuda/std/utility "
     "cuda/std/version",
     "#include <cuda-model/libcudacxx.h>"},
    {"mma.h", "#include <cuda-model/mma.h>"},
    {"curand_kernel.h", "#include <cuda-model/random.h>"},
    {"cuComplex.h math_constants.h", "#include <cuda-model/numbers.h>"},
    {"cuda_fp8.h cuda_fp6.h cuda_fp4.h", "#include <cuda-model/minifloat.h>"},
    {"cuda/std/variant", "#include <variant>\n#include <cuda-model/libcudacxx.h>"},
    {"cuda/std/bitset", "#include <bitset>\n#include <cuda-model/libcudacxx.h>"},
    {"cuda/atomic cuda/std/atomic", "#include <cuda-model/libcudacxx_atomic.h>"},
    {"cuda/barrier cuda/latch cuda/semaphore cuda/pipeline cuda/std/barrier cuda/std/latch "
     "cuda/std/semaphore cuda_pipeline.h",
     "#include <cuda-model/libcudacxx_barrier.h>"},
    {"cuda/std/span cuda/std/mdspan cuda/mdspan", "#include <cuda-model/libcudacxx_span.h>"},
    {"cuda/ptx", "#include <cuda-model/libcudacxx_ptx.h>"},
};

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
};

} // namespace kernlint::cuda
