// The accesses in the log of one run that race with each other.
#pragma once

#include "analyzer/analyses/races/races.h"
#include "analyzer/analyses/simulation/simulator.h"

namespace kernlint::analyses {

/// Adds a suspect for each pair of operations. Its fault is a `Race`.
void find_conflicts(const Run& run, Suspects& suspects);

} // namespace kernlint::analyses
