// Accesses that leave their buffer.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/simulation/witness.h"

namespace kernlint::analyses {

struct Overrun {
  enum class Basis : std::uint8_t {
    Certain,
    /// It stands under a condition on data, which the thread may pass.
    DataPasses,
    /// Its index is loaded, and the code masks or clamps it to too wide a range.
    MaskedData,
    /// Its index is loaded, and its type has too wide a range.
    ByteData,
  };
  Sizing sizing;
  AccessEvent access;
  std::size_t axis;
  std::int64_t extent;
  /// The last element, where the subscript is a run of them.
  std::int64_t reached;
  /// The innermost guard on the index that lets it through.
  Span guard;
  /// The index depends on which block the thread is in.
  bool follows_grid;
  Basis basis = Basis::Certain;
  /// Of a loaded index: the load, and the value that it gave.
  Span load;
  std::int64_t loaded = 0;
  /// No id goes into the index.
  bool is_same_in_all_threads = false;
};

/// Under a grid that is rounded up from `size`, a guard lets the thread just past that size
/// through. The buffer's extent is not known.
struct Overshoot {
  Sizing sizing;
  AccessEvent access;
  Span guard;
  std::string size;
  std::int64_t value;
};

/// A loop takes `step` elements at a time, up to a count that is rounded to something else.
struct BadRounding {
  Span rounding;
  Span loop;
  Span access;
  std::int64_t step;
  /// A value of the rounded count that is no multiple of the step.
  std::int64_t example;
};

/// One subscript of one access repeats another of its subscripts, where all other accesses to that
/// buffer agree on a third.
struct OddSubscript {
  Span access;
  std::string buffer;
  std::size_t axis;
  std::size_t repeated_axis;
  Span other;
};

/// Two nested loops run over unrelated sizes. The function allocates an axis for one of them, and
/// indexes it with the counter of the other.
struct SwappedCounter {
  Span access;
  std::string buffer;
  Size extent;
  /// Where the loop of the index ends.
  Size stop;
  /// The loop over the axis's own size.
  Span own_loop;
};

// overruns.cpp, loose_guards.cpp, loaded_indices.cpp, rounding.cpp, odd_subscripts.cpp,
// swapped_counters.cpp

std::vector<Overrun> find_overruns(KernelAnalysis& analysis);
/// In a kernel with no ids, whose loops run in order or side by side.
std::vector<Overrun> find_loop_overruns(KernelAnalysis& analysis);
std::vector<BadRounding> find_bad_roundings(KernelAnalysis& analysis);
std::vector<OddSubscript> find_odd_subscripts(KernelAnalysis& analysis);
std::vector<SwappedCounter> find_swapped_counters(KernelAnalysis& analysis);
std::vector<Overshoot> find_overshoots(KernelAnalysis& analysis);
/// Histograms in a block's memory that have fewer bins than their loaded index has values.
std::vector<Overrun> find_loaded_overruns(KernelAnalysis& analysis);

} // namespace kernlint::analyses
