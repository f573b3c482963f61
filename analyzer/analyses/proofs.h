// What can be proved of each access, for all sizes. A failure to prove is no finding.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

/// What an index is computed from, at worst. A loaded one is data, which no analysis can know. An
/// opaque one comes from code that we do not follow.
enum class Source : std::uint8_t { Known, Loaded, Opaque };

struct Proof {
  ir::OpId op;
  Span span;
  bool is_write = false;
  Source index = Source::Known;
  /// Why it is not proved in bounds, and why not free of races. Empty if it is.
  std::string_view bounds;
  std::string_view races;
  /// It has no subscripts, and stands where its array is made.
  bool is_whole_array = false;
};

std::vector<Proof> prove(KernelAnalysis& analysis);
/// The kernel must have no tiles.
std::vector<Proof> prove(const ir::Kernel& kernel, SizeTable& sizes);

} // namespace kernlint::analyses
