// Two threads that touch one element with nothing to order them, where one of them writes.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/simulation/witness.h"

namespace kernlint::analyses {

struct Race {
  enum class Basis : std::uint8_t {
    Certain,
    /// Both make one update, under a condition on data that both may pass.
    DataPasses,
    /// The index of `second` depends on data, and may be that of `first`.
    DataMeets,
    /// Both make one update through a loaded index, which may repeat.
    DataRepeats,
  };
  Sizing sizing;
  Basis basis;
  /// `first` writes, unless the basis is `DataMeets`.
  AccessEvent first;
  AccessEvent second;
  bool is_within_block;
  /// Both are atomic, but `first` only within its own block.
  bool has_small_scope;
  /// The two calls that hold the accesses, if the fault is the caller's: they reuse a block's
  /// memory in one function, or lead into another file.
  Span earlier_call;
  Span later_call;
};

std::vector<Race> find_races(KernelAnalysis& analysis);

} // namespace kernlint::analyses
