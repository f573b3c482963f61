// Products in an address that are computed in 32 bits, and that grow with the grid.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct NarrowOffset {
  Span product;
  Span access;
  std::string buffer;
  /// Its value in the last program, if the launch's sizes are known and it overflows there.
  std::optional<std::int64_t> overflow;
  /// Another product of the same address that is computed in 64 bits, if both scale by a stride.
  Span wide_sibling;
  /// A conversion of the product to 64 bits, which comes too late.
  Span late_widening;
  /// What it comes close to in the last block, if that is known.
  Size reach = Size::unknown();
  /// Where the kernel reads the id in it, if nothing needs that id to have 32 bits.
  Span id;
  /// A block takes one element there, so the tensor is likely to be a small one.
  bool is_scalar = false;
};

/// Those that overflow at the launch's sizes, and those whose size the launch leaves open.
std::vector<NarrowOffset> find_narrow_offsets(KernelAnalysis& analysis);

} // namespace kernlint::analyses
