// The project facts that make a fault unlikely, and do not rule it out.
#pragma once

#include "analyzer/assumptions/assumption.h"
#include "analyzer/diagnostics/project_fact.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption unnamed_overload{
    "unnamed-overload",
    "An `@overload` whose target kernlint cannot identify may implement this function.",
    "A project that calls `overload(getattr(np, name))` in a loop adds functions to Numba, and "
    "they cannot be listed without running the code."};

inline constexpr Assumption class_typed_from_outside{
    "class-typed-from-outside",
    "An assignment to `_numba_type_` elsewhere in the project may give this class a Numba type.",
    "`cls._numba_type_ = ...` is usually in a decorator or a metaclass, so kernlint cannot tell "
    "which classes it applies to. Their subclasses inherit the type too."};

inline constexpr Assumption called_without_jit{"called-without-jit",
                                               "This call runs with Numba's compiler switched off.",
                                               "The project assigns `numba.config.DISABLE_JIT`, so "
                                               "it has a mode in which jitted functions are "
                                               "plain Python. Its tests may use that mode, and "
                                               "pass a dict where compiled code gets a record."};

inline constexpr Assumption callers_keep_sizes_round{
    "callers-keep-sizes-round", "All callers of this launch pass sizes that need no mask.",
    "One caller asserts that a size is a power of two or a multiple of some number, as in `assert "
    "n % 64 == 0`. kernlint treats that as a precondition for all callers. If the kernel has no "
    "mask at all, no assertion is needed: it is enough that the host code checks the size, "
    "reshapes by it or chooses it."};

inline constexpr Assumption callers_launch_one_block{
    "callers-launch-one-block", "All callers of this launch keep its grid to one program.",
    "One caller asserts that an extent of the grid is 1, as in `assert batch == 1`. kernlint "
    "treats that as a precondition for all callers."};

inline constexpr Assumption callers_pass_output{
    "callers-pass-output",
    "All callers of this `guvectorize` function pass an initialized output array.",
    "One caller passes the output, as in `accumulate(x, total)`. kernlint treats that as a "
    "precondition for all callers."};

inline constexpr std::array of_project{&unnamed_overload,         &class_typed_from_outside,
                                       &called_without_jit,       &callers_keep_sizes_round,
                                       &callers_launch_one_block, &callers_pass_output};

/// What is assumed when a fact of this kind drops a finding. Null if the fact is proof enough.
constexpr const Assumption* behind(ProjectFact::Kind kind) {
  switch (kind) {
  case ProjectFact::Kind::UnknownFunctionImplemented: return &unnamed_overload;
  case ProjectFact::Kind::UnknownClassImplemented: return &class_typed_from_outside;
  case ProjectFact::Kind::JitMayBeOff: return &called_without_jit;
  case ProjectFact::Kind::RoundSizeAsserted: return &callers_keep_sizes_round;
  case ProjectFact::Kind::SingleBlockAsserted: return &callers_launch_one_block;
  case ProjectFact::Kind::GivenOutput: return &callers_pass_output;
  default: return nullptr;
  }
}

} // namespace kernlint::assumptions
