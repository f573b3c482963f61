// The assumptions of Numba.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption decorator_registers_function{
    "decorator-registers-function",
    "A decorator that returns the plain function may also have registered it with Numba.",
    "A project's own decorator often calls `overload(f)` or `register_jitable(f)` in a way that "
    "kernlint cannot trace, and returns `f`. Jitted code may then call `f`."};

inline constexpr Assumption module_replaces_its_functions{
    "module-replaces-its-functions",
    "A module that calls `globals()` may replace its plain functions by jitted ones.",
    "Some modules compile their helpers in a loop, as in `globals()[name] = njit(f)`, and kernlint "
    "cannot tell which names are replaced."};

inline constexpr Assumption options_force_object_mode{
    "options-force-object-mode",
    "A `jit` decorator whose `**` options mention `forceobj` compiles in object mode.",
    "In `@jit(**options(forceobj=True))`, the result of `options` may not be known. Object mode "
    "accepts any Python, so the function is not checked."};

inline constexpr Assumption running_extreme_only_prunes{
    "running-extreme-only-prunes",
    "Reading a running `min` or `max` inside its `prange` loop is only a pruning test.",
    "Each thread sees only its own partial result. A test such as `if bound > best: continue` then "
    "skips less work, but the final result is still correct."};

inline constexpr Assumption search_resumes{
    "search-resumes",
    "A counter that only marks where an inner search resumes does not need to be shared between "
    "the threads of a `prange`.",
    "In `for j in range(start, n)`, the body may advance `start` past items that cannot match. In "
    "a `prange` each thread has its own `start`, so it searches more items but finds the same "
    "result."};

inline constexpr Assumption signature_fits_its_function{
    "signature-fits-its-function",
    "A helper that chooses between several signatures chooses the right one for the function that "
    "it compiles.",
    "In `if is_vector: return njit(VECTOR)(f)`, the caller passes a flag that matches `f`. If the "
    "flag's value is unknown, checking `f` against every signature would report combinations that "
    "never occur."};

inline constexpr Assumption field_named_like_method{
    "field-named-like-method",
    "On a value of unknown dtype, an attribute such as `data` or `trace` is a field of a record, "
    "not an unsupported array attribute.",
    "kernlint infers that a value is an array if the code reads its `shape`. But a named tuple or "
    "a `jitclass` for a sparse matrix has a `shape` too, along with fields that Numba's arrays do "
    "not have."};

inline constexpr std::array of_numba{&decorator_registers_function,
                                     &module_replaces_its_functions,
                                     &options_force_object_mode,
                                     &running_extreme_only_prunes,
                                     &search_resumes,
                                     &signature_fits_its_function,
                                     &field_named_like_method};

} // namespace kernlint::assumptions
