#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::cuda {
namespace {

constexpr CppFramework::Header models[] = {
#include <models/cuda.inc>
};

constexpr CppFramework::Header stand_ins[] = {
    {"cuda.h cudaTypedefs.h cudaProfiler.h", "#include <cuda-model/driver.h>"},
    {"cublas_v2.h cublas_api.h cublasLt.h", "#include <cuda-model/blas.h>"},
    {"cufft.h cufftXt.h", "#include <cuda-model/fft.h>"},
    {"cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h "
     "cuda_gl_interop.h cuda_pipeline_primitives.h device_launch_parameters.h device_functions.h "
     "device_atomic_functions.h builtin_types.h driver_types.h driver_functions.h vector_types.h "
     "vector_functions.h texture_types.h surface_functions.h channel_descriptor.h "
     "math_functions.h host_defines.h library_types.h device_types.h surface_types.h "
     "texture_fetch_functions.h cuda_texture_types.h common_functions.h sm_20_atomic_functions.h "
     "sm_30_intrinsics.h sm_32_atomic_functions.h sm_60_atomic_functions.h sm_61_intrinsics.h",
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
     "cuda/std/version cuda/std/random",
     "#include <cuda-model/libcudacxx.h>"},
    // CUDA 13 keeps libcu++ in this folder, and CUTLASS names it.
    {"cccl/cuda/std/cassert cccl/cuda/std/complex "
     "cccl/cuda/std/cstddef cccl/cuda/std/cstdint cccl/cuda/std/limits cccl/cuda/std/tuple "
     "cccl/cuda/std/type_traits cccl/cuda/std/utility",
     "#include <cuda-model/libcudacxx.h>"},
    {"mma.h", "#include <cuda-model/mma.h>"},
    {"curand_kernel.h curand.h curand_philox4x32_x.h", "#include <cuda-model/random.h>"},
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
    {"cub/config.cuh cub/version.cuh cub/util_allocator.cuh cub/util_arch.cuh cub/util_debug.cuh "
     "cub/util_device.cuh cub/util_macro.cuh cub/util_math.cuh cub/util_namespace.cuh "
     "cub/util_ptx.cuh cub/util_type.cuh cub/thread/thread_load.cuh "
     "cub/thread/thread_operators.cuh cub/thread/thread_reduce.cuh cub/thread/thread_search.cuh "
     "cub/thread/thread_store.cuh",
     "#include <cuda-model/cub.h>"},
    {"cub/block/block_adjacent_difference.cuh cub/block/block_discontinuity.cuh "
     "cub/block/block_exchange.cuh cub/block/block_histogram.cuh cub/block/block_load.cuh "
     "cub/block/block_merge_sort.cuh cub/block/block_radix_rank.cuh "
     "cub/block/block_radix_sort.cuh cub/block/block_reduce.cuh cub/block/block_scan.cuh "
     "cub/block/block_shuffle.cuh cub/block/block_store.cuh cub/warp/warp_exchange.cuh "
     "cub/warp/warp_load.cuh cub/warp/warp_merge_sort.cuh cub/warp/warp_reduce.cuh "
     "cub/warp/warp_scan.cuh cub/warp/warp_store.cuh",
     "#include <cuda-model/cub_collectives.h>"},
    {"cub/cub.cuh cub/device/device_adjacent_difference.cuh cub/device/device_copy.cuh "
     "cub/device/device_for.cuh cub/device/device_histogram.cuh cub/device/device_memcpy.cuh "
     "cub/device/device_merge.cuh cub/device/device_merge_sort.cuh "
     "cub/device/device_partition.cuh cub/device/device_radix_sort.cuh "
     "cub/device/device_reduce.cuh cub/device/device_run_length_encode.cuh "
     "cub/device/device_scan.cuh cub/device/device_segmented_radix_sort.cuh "
     "cub/device/device_segmented_reduce.cuh cub/device/device_segmented_sort.cuh "
     "cub/device/device_select.cuh cub/device/device_transform.cuh "
     "cub/iterator/arg_index_input_iterator.cuh cub/iterator/cache_modified_input_iterator.cuh "
     "cub/iterator/cache_modified_output_iterator.cuh cub/iterator/constant_input_iterator.cuh "
     "cub/iterator/counting_input_iterator.cuh cub/iterator/discard_output_iterator.cuh "
     "cub/iterator/transform_input_iterator.cuh cub/device/dispatch/dispatch_radix_sort.cuh "
     "cub/device/dispatch/dispatch_reduce.cuh cub/device/dispatch/dispatch_scan.cuh",
     "#include <cuda-model/cub_device.h>"},
    {"cuda/iterator", "#include <cuda-model/iterators.h>"},
    {"thrust/adjacent_difference.h thrust/advance.h thrust/binary_search.h thrust/copy.h "
     "thrust/count.h thrust/device_allocator.h thrust/device_delete.h thrust/device_free.h "
     "thrust/device_malloc.h thrust/device_malloc_allocator.h thrust/device_new.h "
     "thrust/device_ptr.h thrust/device_reference.h thrust/device_vector.h thrust/distance.h "
     "thrust/equal.h thrust/execution_policy.h thrust/extrema.h thrust/fill.h thrust/find.h "
     "thrust/for_each.h thrust/functional.h thrust/gather.h thrust/generate.h "
     "thrust/host_vector.h thrust/inner_product.h thrust/logical.h thrust/memory.h thrust/merge.h "
     "thrust/mismatch.h thrust/pair.h thrust/partition.h thrust/reduce.h thrust/remove.h "
     "thrust/replace.h thrust/reverse.h thrust/scan.h thrust/scatter.h thrust/sequence.h "
     "thrust/set_operations.h thrust/shuffle.h thrust/sort.h thrust/swap.h thrust/system_error.h "
     "thrust/tabulate.h thrust/transform.h thrust/transform_reduce.h thrust/transform_scan.h "
     "thrust/tuple.h thrust/uninitialized_copy.h thrust/uninitialized_fill.h thrust/unique.h "
     "thrust/universal_vector.h thrust/version.h thrust/zip_function.h thrust/system/cuda/error.h "
     "thrust/system/cuda/execution_policy.h thrust/iterator/iterator_traits.h "
     "thrust/iterator/constant_iterator.h thrust/iterator/counting_iterator.h "
     "thrust/iterator/discard_iterator.h thrust/iterator/permutation_iterator.h "
     "thrust/iterator/reverse_iterator.h thrust/iterator/strided_iterator.h "
     "thrust/iterator/tabulate_output_iterator.h thrust/iterator/transform_iterator.h "
     "thrust/iterator/transform_output_iterator.h thrust/iterator/zip_iterator.h",
     "#include <cuda-model/thrust_algorithms.h>"},
    {"thrust/complex.h thrust/random.h thrust/random/linear_congruential_engine.h "
     "thrust/random/normal_distribution.h thrust/random/uniform_int_distribution.h "
     "thrust/random/uniform_real_distribution.h",
     "#include <cuda-model/thrust_numbers.h>"},
    {"nvToolsExt.h nvToolsExtCudaRt.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCudaRt.h",
     "#include <cuda-model/nvtx.h>"},
    {"hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_common.h hip/hip_version.h "
     "hip/hip_vector_types.h hip/hip_fp16.h hip/hip_bf16.h hip/hip_bfloat16.h hip/hip_fp8.h "
     "hip/device_functions.h hip/math_functions.h hip/library_types.h",
     "#include <cuda-model/hip.h>"},
    {"hip/hip_cooperative_groups.h", "#include <cuda-model/hip.h>\n#include <cuda-model/groups.h>"},
    {"hipcub/hipcub.hpp hipcub/util_type.hpp hipcub/block/block_discontinuity.hpp "
     "hipcub/block/block_exchange.hpp hipcub/block/block_load.hpp "
     "hipcub/block/block_radix_sort.hpp hipcub/block/block_reduce.hpp hipcub/block/block_scan.hpp "
     "hipcub/block/block_store.hpp hipcub/warp/warp_reduce.hpp hipcub/warp/warp_scan.hpp "
     "hipcub/device/device_radix_sort.hpp hipcub/device/device_reduce.hpp "
     "hipcub/device/device_scan.hpp hipcub/device/device_select.hpp",
     "#include <cuda-model/hip_cub.h>"},
};

void add_models(cpp::Library& library) {
  add_launches(library);
  add_memory(library);
  add_intrinsics(library);
  add_groups(library);
  add_collectives(library);
  add_shared_memory(library);
  library.reviews.push_back(review_declarations);
}

} // namespace

constinit const CppFramework framework{
    .name = "cuda",
    .markers =
        "__global__ __device__ __shared__ __CUDA_ARCH__ <<< cudaMalloc cudaMem cudaHost "
        "cudaLaunch cudaStream cudaDevice cudaSetDevice cudaGet cudaEvent cudaFree cudaProfiler "
        "hipMalloc hipMem hipLaunch",
    .own_files = "cuda_runtime_api.h",
    .own_trees = "cuda/std/version cub/version.cuh thrust/version.h",
    .is_cuda = true,
    .standard = 17,
    .prelude =
        "cuda-model/language.h cuda-model/runtime.h cuda-model/textures.h cuda-model/intrinsics.h",
    .models = models,
    .stand_ins = stand_ins,
    .find_kernels =
        [](std::span<const cpp::Token> tokens) { return find_definitions(tokens, "__global__"); },
    .add_models = add_models,
    .launchers = "<<< hipLaunchKernelGGL hipLaunchKernel hipModuleLaunchKernel "
                 "cudaLaunchKernel cudaLaunchCooperativeKernel cudaLaunchKernelEx "
                 "cudaLaunchKernelExC cudaGraphAddKernelNode cuLaunchKernel cuLaunchKernelEx "
                 "cuLaunchCooperativeKernel",
    .closed_namespaces = "cooperative_groups cub cuda nvcuda",
    .open_namespaces = "thrust",
};

} // namespace kernlint::cuda
