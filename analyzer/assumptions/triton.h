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
    "that holds the result of such a check. A `tl.dot` with `trans_a` or `trans_b` is for a "
    "release before 2.0."};

inline constexpr Assumption module_named_for_fork{
    "module-named-for-fork",
    "A package or a module that is named after a fork of Triton is written for that fork.",
    "Projects with several back ends keep each one in a module such as `ops._ascend`. The imports "
    "seldom reveal the fork, since it is installed under the name `triton`."};

inline constexpr Assumption option_of_a_fork{
    "option-of-a-fork", "A launch option that exists in a fork of Triton is meant for that fork.",
    "Projects with several back ends pass options such as `isCloseCoreTiling` or "
    "`buffer_size_limit`, which belong to Kunlunxin's fork, even in files with no other sign of "
    "that fork."};

inline constexpr Assumption tested_argument_is_a_number{
    "tested-argument-is-a-number",
    "If the host code checks an argument's type, the argument may be a number, not a pointer, "
    "where the kernel adds a float to it.",
    "After `isinstance(scale, torch.Tensor)`, one path uses `scale` as a tensor and another passes "
    "it as a number."};

inline constexpr Assumption interpreter_runs_kernels{
    "interpreter-runs-kernels",
    "A file that sets `TRITON_INTERPRET` to 1 runs its kernels as plain Python.",
    "Triton's interpreter accepts Python that the compiler refuses, and tutorials rely on that."};

inline constexpr Assumption retries_end_early{
    "retries-end-early", "A tile size that only earlier exceptions lead to is never launched.",
    "Wrappers halve a global tile size each time that a launch runs out of shared memory. A few "
    "calls in a row would then give a tile that is too small, but the retries stop long before."};

inline constexpr std::array of_triton{&retries_end_early,           &code_for_another_release,
                                      &module_named_for_fork,       &option_of_a_fork,
                                      &tested_argument_is_a_number, &interpreter_runs_kernels};

} // namespace kernlint::assumptions
