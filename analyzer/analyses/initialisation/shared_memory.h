// Reads of a block's own memory before anything has written it.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/simulation/witness.h"

namespace kernlint::analyses {

struct UninitialisedRead {
  Sizing sizing;
  AccessEvent access;
  /// Of an atomic: its name. Otherwise empty.
  std::string update;
};

std::vector<UninitialisedRead> find_uninitialised_reads(KernelAnalysis& analysis);

} // namespace kernlint::analyses
