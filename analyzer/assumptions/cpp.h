// The assumptions of the C++ evaluator, CUDA and Kokkos.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption host_instance_for_host_builds{
    "host-instance-for-host-builds",
    "A template that is instantiated for a host space runs only in builds with no GPU.",
    "Libraries often instantiate `template class Solver<Kokkos::HostSpace>;` next to the device "
    "version. In a GPU build its kernels would read host memory, but no visible caller runs them "
    "there."};

inline constexpr Assumption macro_may_dispatch{
    "macro-may-dispatch", "In a GPU build, a macro turns this host code into a kernel.",
    "An inactive `#if` branch has a `#define` that uses `parallel_for` or another Kokkos launch. "
    "Projects often define a macro such as `FOR_ALL` as a plain loop by default, and as a kernel "
    "launch under a build flag. So host accesses to device views are not reported in that "
    "translation unit."};

inline constexpr Assumption directive_offloads_loop{
    "directive-offloads-loop", "An OpenACC or OpenMP directive runs this host code on the device.",
    "The file has a directive with `deviceptr`, `is_device_ptr` or `has_device_addr`, which passes "
    "memory from `cudaMalloc` to a loop on the GPU. kernlint does not track which statements the "
    "directive covers."};

inline constexpr Assumption host_memory_registered{
    "host-memory-registered", "This host memory was registered, so a kernel may use it.",
    "The program calls `cudaHostRegister`, `cudaMemAdvise` or `cudaMemPrefetchAsync`, and kernlint "
    "cannot tell whether it passes this memory."};

inline constexpr Assumption exact_root_or_logarithm{
    "exact-root-or-logarithm", "`sqrt` and `log2` of a whole number give a whole number here.",
    "When `log2(n)` gives a number of stages, or `sqrt(n)` the side of a matrix, `n` is nearly "
    "always a power of two or a square. Converting the result to an integer then loses nothing."};

inline constexpr Assumption global_flag_stays{
    "global-flag-stays", "A global `bool` that is only ever tested keeps its initial value.",
    "Programs keep debugging code under a flag such as `bool check_on_cpu = false;`, and turn it "
    "on only "
    "in builds where that code works. Another source file could set the flag, but seldom does."};

inline constexpr Assumption check_restates_shape{
    "check-restates-shape",
    "A check of a size against the variable that was read from it only documents the shape.",
    "After `batch = q.size(0)`, many functions check `q.size(0) == batch` beside the same check of "
    "each other tensor. Such a check is reported only if it seems to stand in for a missing one."};

inline constexpr Assumption flag_comes_with_pointer{
    "flag-comes-with-pointer",
    "An optional pointer is not null where a condition of its own guards the access.",
    "Kernels often get a flag or a count with an optional pointer, and test that in place of the "
    "pointer, as in `if (has_bias) y += bias[i]`."};

inline constexpr Assumption program_uses_one_gpu{
    "program-uses-one-gpu", "A source file with a `main` function runs on one GPU.",
    "Samples and benchmarks ask device 0 for its properties on purpose. A library cannot know "
    "which "
    "GPU its caller has selected."};

inline constexpr Assumption checked_size_is_multiple{
    "checked-size-is-multiple",
    "A size is a multiple of a constant if the function stops on some path where it is not.",
    "A program often checks `if (n % 32 != 0) exit(1);` only where it reads `n` from the command "
    "line. The default value of `n` is then a multiple too."};

inline constexpr std::array of_cpp{&checked_size_is_multiple, &check_restates_shape,
                                   &flag_comes_with_pointer,  &program_uses_one_gpu,
                                   &global_flag_stays,        &host_instance_for_host_builds,
                                   &macro_may_dispatch,       &directive_offloads_loop,
                                   &host_memory_registered,   &exact_root_or_logarithm};

} // namespace kernlint::assumptions
