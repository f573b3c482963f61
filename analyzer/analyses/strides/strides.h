// Strides that contradict the masks beside them, or the tensors that the launch passes.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct WrongStride {
  enum class Kind : std::uint8_t {
    /// The mask limits `start + lane`, and the address has `start + lane * stride`.
    ScalesOnlyLanes,
    /// A contiguous tensor is indexed by a stride of `other_buffer`, whose layout is free.
    OfOtherTensor,
    /// An index that runs to `other_extent` takes the stride of an axis of `extent` elements, and
    /// at `other` it is the other way round.
    Swapped,
    /// Lanes step through a gradient by 1, though autograd promises no stride.
    DenseGradient,
  };
  Kind kind;
  Span access;
  std::string buffer;
  /// The mask's comparison, or the other access.
  Span other;
  std::string other_buffer;
  Size extent;
  Size other_extent;
};

std::vector<WrongStride> find_wrong_strides(KernelAnalysis& analysis);

} // namespace kernlint::analyses
