// What Kokkos's own headers bring in from OpenMP and from the CUDA runtime.
#pragma once

// clang-format off
extern "C" int omp_get_max_threads() noexcept, omp_get_num_threads() noexcept,
    omp_get_thread_num() noexcept, omp_get_num_procs() noexcept, omp_in_parallel() noexcept;
extern "C" void omp_set_num_threads(int) noexcept;
extern "C" double omp_get_wtime() noexcept;

struct CUstream_st;
// A file that calls the CUDA runtime gets the CUDA models before these. Any other file may still
// check for an error, or read the properties that `Kokkos::Cuda` gives.
#ifndef CUDART_VERSION
enum cudaError { cudaSuccess };
using cudaError_t = cudaError;
cudaError_t cudaPeekAtLastError();
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int major, minor, warpSize, multiProcessorCount, maxThreadsPerBlock, maxThreadsPerMultiProcessor,
      regsPerBlock, regsPerMultiprocessor, l2CacheSize, maxThreadsDim[3], maxGridSize[3];
};
#endif

// Traits that nvcc has built in. Libraries use them to reject lambdas that nvcc mishandles.
#ifndef __nv_is_extended_host_device_lambda_closure_type
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_closure_type(...) false
#endif
// clang-format on
