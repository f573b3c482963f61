// The project facts that make a fault unlikely, and do not rule it out.
#pragma once

#include "analyzer/assumptions/assumption.h"
#include "analyzer/diagnostics/project_fact.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption unnamed_overload{
    "unnamed-overload", "An `@overload` of a function that is not known may implement this one.",
    "A project that calls `overload(getattr(np, name))` in a loop teaches Numba functions that "
    "cannot be listed without running it."};

inline constexpr Assumption class_typed_from_outside{
    "class-typed-from-outside", "An assignment to `_numba_type_` may give this class a type.",
    "`cls._numba_type_ = ...` is usually in a decorator or a metaclass, so the classes that it "
    "reaches are not known, and their subclasses inherit the type."};

inline constexpr Assumption callers_keep_sizes_round{
    "callers-keep-sizes-round", "All callers of this launch pass sizes that need no mask.",
    "One caller asserts that a size is a power of two or a multiple of something, as in `assert n "
    "% 64 == 0`. That is taken as the contract of the launch. For a kernel with no mask at all, it "
    "is enough that the host code tests, reshapes or chooses the size."};

inline constexpr Assumption callers_launch_one_block{
    "callers-launch-one-block", "All callers of this launch keep its grid to one program.",
    "One caller asserts that an extent of the grid is 1, as in `assert batch == 1`. That is taken "
    "as the contract of the launch."};

inline constexpr Assumption callers_pass_output{
    "callers-pass-output",
    "All callers of this generalised ufunc pass an output that holds values.",
    "One caller does, as in `accumulate(x, total)`. That is taken as the contract of the "
    "function."};

inline constexpr std::array of_project{&unnamed_overload, &class_typed_from_outside,
                                       &callers_keep_sizes_round, &callers_launch_one_block,
                                       &callers_pass_output};

/// What is assumed when a fact of this kind drops a finding. Null if the fact is proof enough.
constexpr const Assumption* behind(ProjectFact::Kind kind) {
  switch (kind) {
  case ProjectFact::Kind::UnknownFunctionImplemented: return &unnamed_overload;
  case ProjectFact::Kind::UnknownClassImplemented: return &class_typed_from_outside;
  case ProjectFact::Kind::RoundSizeAsserted: return &callers_keep_sizes_round;
  case ProjectFact::Kind::SingleBlockAsserted: return &callers_launch_one_block;
  case ProjectFact::Kind::GivenOutput: return &callers_pass_output;
  default: return nullptr;
  }
}

} // namespace kernlint::assumptions
