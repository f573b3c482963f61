// Accesses whose mask lacks a limit that another access has for the same index.
//
// This needs no sizes. The masked access shows that the last tile may be ragged, and the addresses
// show that both go along one axis.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct MissingMask {
  enum class Kind : std::uint8_t {
    NoLimit,
    /// Its block pointer does not check `axis`.
    UncheckedAxis,
    /// A store is limited by the total of all segments, and not by the length of its own.
    LimitedByTotal,
  };
  Kind kind;
  Span access;
  bool is_load;
  std::string buffer;
  /// The other access's comparison, or that access itself if it has a block pointer.
  Span limit;
  std::size_t axis = 0;
  /// The comparison that ends the axis, or 0 if that end is loaded.
  Size end;
  /// `limit` is an access through a block pointer, and no comparison.
  bool is_limit_implicit = false;
};

std::vector<MissingMask> find_missing_masks(KernelAnalysis& analysis);

} // namespace kernlint::analyses
