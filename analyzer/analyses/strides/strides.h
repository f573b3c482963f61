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

/// Lanes step through a tensor by 1, and nothing shows that it has such an axis.
struct UnitStride {
  Span access;
  std::string buffer;
  /// The address has other strides of that tensor, so the host expects other layouts.
  bool has_other_strides;
};

/// One for each tensor.
std::vector<UnitStride> find_unit_strides(KernelAnalysis& analysis);
std::vector<WrongStride> find_wrong_strides(KernelAnalysis& analysis);

} // namespace kernlint::analyses
