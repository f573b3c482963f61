// The assumptions of Pallas.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption kernel_tests_argument_kind{
    "kernel-tests-argument-kind",
    "A kernel that calls `isinstance` or `hasattr` uses a ref or a tracer only where it may.",
    "After `if isinstance(scale, float):` a kernel may treat `scale` as a Python number. Such a "
    "test is often not decided, so the misuse may lie on a path that a ref never takes."};

inline constexpr Assumption condition_selects_jax_version{
    "condition-selects-jax-version", "This code runs only with a JAX that still has the name.",
    "It depends on a condition that calls `hasattr` or `getattr`, or that reads a name such as "
    "`__version__`, `is_old_version` or `JAX_0_4`. The condition is not evaluated."};

inline constexpr std::array of_pallas{&kernel_tests_argument_kind, &condition_selects_jax_version};

} // namespace kernlint::assumptions
