// The assumptions of Triton.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption code_for_another_release{
    "code-for-another-release",
    "Code under a flag, or in a kernel that is defined conditionally, may be for another release "
    "of Triton.",
    "Projects keep `tl.math.tanh` under `if triton.__version__ < \"3.0\"`, or under a constexpr "
    "that stands for that test."};

inline constexpr Assumption module_named_for_fork{
    "module-named-for-fork",
    "A package or a module that is named for a fork of Triton holds the code for that fork.",
    "Projects with several back ends keep them in modules such as `ops._ascend`. That code seldom "
    "imports the fork, which is installed in Triton's place."};

inline constexpr Assumption option_of_a_fork{
    "option-of-a-fork", "A launch option that a fork of Triton has is meant for that fork.",
    "Projects with several back ends pass options such as `isCloseCoreTiling` or "
    "`buffer_size_limit`, which Kunlunxin's fork knows, from files that show no other sign of it."};

inline constexpr Assumption tested_argument_is_a_number{
    "tested-argument-is-a-number",
    "An argument whose type a wrapper tests may be a number where the kernel adds a float to it.",
    "After `isinstance(scale, torch.Tensor)`, one path uses `scale` as a tensor and another passes "
    "it as a number."};

inline constexpr Assumption interpreter_runs_kernels{
    "interpreter-runs-kernels",
    "A file that sets `TRITON_INTERPRET` to 1 runs its kernels as plain Python.",
    "Triton's interpreter accepts Python that the compiler refuses, and tutorials rely on that."};

inline constexpr std::array of_triton{&code_for_another_release, &module_named_for_fork,
                                      &option_of_a_fork, &tested_argument_is_a_number,
                                      &interpreter_runs_kernels};

} // namespace kernlint::assumptions
