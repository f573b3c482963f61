// The assumptions of Pallas.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption kernel_tests_argument_kind{
    "kernel-tests-argument-kind",
    "A kernel that calls `isinstance` or `hasattr` uses those checks to handle refs and traced "
    "values correctly.",
    "After `if isinstance(scale, float):` a kernel may treat `scale` as a Python number. kernlint "
    "often cannot evaluate such a check, so an apparent misuse may be in a branch that never runs "
    "for a ref."};

inline constexpr Assumption condition_selects_jax_version{
    "condition-selects-jax-version",
    "This code runs only on JAX versions that still have the removed name.",
    "The code is under a condition that calls `hasattr` or `getattr`, or that reads a name such as "
    "`__version__`, `is_old_version` or `JAX_0_4`. kernlint treats that as a version check, "
    "without evaluating it."};

inline constexpr std::array of_pallas{&kernel_tests_argument_kind, &condition_selects_jax_version};

} // namespace kernlint::assumptions
