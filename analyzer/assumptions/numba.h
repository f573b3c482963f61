// The assumptions of Numba.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption decorator_registers_function{
    "decorator-registers-function",
    "A decorator that gives a plain function back may have registered it with Numba.",
    "A project's own decorator often calls `overload(f)` or `register_jitable(f)` in a way that "
    "cannot be followed, and returns `f`. Jitted code may then call `f`."};

inline constexpr Assumption module_replaces_its_functions{
    "module-replaces-its-functions",
    "A module that calls `globals()` may replace its plain functions by jitted ones.",
    "Some modules compile their helpers in a loop, as in `globals()[name] = njit(f)`, where the "
    "names are not known."};

inline constexpr Assumption options_force_object_mode{
    "options-force-object-mode",
    "A `jit` whose `**` options name `forceobj` compiles in object mode.",
    "In `@jit(**options(forceobj=True))`, the result of `options` may not be known. Object mode "
    "accepts any Python, so the function is not checked."};

inline constexpr Assumption running_extreme_only_prunes{
    "running-extreme-only-prunes",
    "Reading a running `min` or `max` inside its `prange` only saves work.",
    "Each thread sees its own partial result. A test such as `if bound > best: continue` is still "
    "right with that, and only prunes less."};

inline constexpr Assumption search_resumes{
    "search-resumes",
    "A counter that only says where an inner search resumes need not be shared by a `prange`.",
    "In `for j in range(start, n)`, where the body advances `start` past what cannot match, each "
    "thread has its own `start`. It searches more, and finds the same."};

inline constexpr Assumption signature_fits_its_function{
    "signature-fits-its-function",
    "A function that picks one of several signatures picks the one that fits its argument.",
    "In `if is_vector: return njit(VECTOR)(f)`, the caller passes `f` and the flag "
    "together. If the flag is not known, the other pairing would be reported."};

inline constexpr Assumption field_named_like_method{
    "field-named-like-method",
    "An attribute such as `data` or `trace`, of a value of unknown dtype, is a field of a record.",
    "A value is taken for an array if its `shape` is read. But a named tuple or a `jitclass` for a "
    "sparse matrix has a `shape` too, beside fields that Numba's arrays lack."};

inline constexpr std::array of_numba{&decorator_registers_function,
                                     &module_replaces_its_functions,
                                     &options_force_object_mode,
                                     &running_extreme_only_prunes,
                                     &search_resumes,
                                     &signature_fits_its_function,
                                     &field_named_like_method};

} // namespace kernlint::assumptions
