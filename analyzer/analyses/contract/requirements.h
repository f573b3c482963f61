// What a kernel needs of its caller, and what a launch leaves open.
//
// Each requirement comes from the analysis that would report it broken. One that the launch
// establishes is left out.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct Requirement {
  enum class Kind : std::uint8_t {
    Contiguous,
    ContiguousInLastAxis,
    /// The kernel adds to `buffer`.
    StartsAtZero,
    /// It updates `buffer` in another way.
    Initialised,
    /// Offsets are computed in 32 bits.
    FitsInt32,
    /// `buffer` has at least `size` elements.
    Holds,
    /// `size` is a multiple of `limit`.
    Multiple,
    /// `size` is at most `limit`.
    AtMost,
  };
  Kind kind;
  std::string buffer;
  Size size;
  Size limit;
};

std::vector<Requirement> find_requirements(KernelAnalysis& analysis);

} // namespace kernlint::analyses
