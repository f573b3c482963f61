// What HIP adds to CUDA's functions for kernels.
#pragma once

#include_next <cuda-model/hip.h>

// clang-format off
inline unsigned __lane_id() { return kernlint::lane(); }
inline unsigned long long __ballot64(int test) { return __ballot(test); }
inline unsigned long long __lanemask_lt() { return (1ULL << __lane_id()) - 1; }
template <class T> unsigned long long __match_any(T value) { return kernlint::match(kernlint::converged, value); }
inline void __builtin_amdgcn_s_barrier() { __syncthreads(); }
inline void __builtin_amdgcn_wave_barrier() { kernlint::meet(kernlint::converged); }
KERNLINT_DEFINE_UPDATE(unsafeAtomicAdd, AtomicAdd, old + value)
// clang-format on
