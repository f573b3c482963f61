// The assumptions of the C++ evaluator, CUDA and Kokkos.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption host_instance_for_host_builds{
    "host-instance-for-host-builds",
    "A template that is instantiated for a host space runs only in builds with no GPU.",
    "Libraries write `template class Solver<Kokkos::HostSpace>;` beside the device's instance. Its "
    "kernels would read host memory on a GPU, but no caller in sight runs them there."};

inline constexpr Assumption macro_may_dispatch{
    "macro-may-dispatch", "In a GPU build, a macro turns this host code into a kernel.",
    "A `#define` that `#if` leaves out names `parallel_for` or another dispatch. Projects define "
    "`FOR_ALL` as a plain loop by default and as a dispatch under a flag, so no use of a device "
    "view in host code is reported in that translation unit."};

inline constexpr Assumption directive_offloads_loop{
    "directive-offloads-loop", "An OpenACC or OpenMP directive runs this host code on the device.",
    "The file has a directive with `deviceptr`, `is_device_ptr` or `has_device_addr`, which hands "
    "memory from `cudaMalloc` to a loop on the GPU. Which statements it covers is not followed."};

inline constexpr Assumption host_memory_registered{
    "host-memory-registered", "This host memory was registered, so a kernel may use it.",
    "The program calls `cudaHostRegister`, `cudaMemAdvise` or `cudaMemPrefetchAsync`, and which "
    "memory it passes is not known."};

inline constexpr Assumption exact_root_or_logarithm{
    "exact-root-or-logarithm", "`sqrt` and `log2` of a whole number give a whole number here.",
    "`log2(n)` for a number of stages and `sqrt(n)` for the side of a matrix are nearly always "
    "taken of a power of two or a square, so the conversion to an integer loses nothing."};

inline constexpr std::array of_cpp{&host_instance_for_host_builds, &macro_may_dispatch,
                                   &directive_offloads_loop, &host_memory_registered,
                                   &exact_root_or_logarithm};

} // namespace kernlint::assumptions
