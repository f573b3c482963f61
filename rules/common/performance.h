// Accesses of a warp that are slow.
#pragma once

#include "analyzer/analyses/performance/memory_costs.h"
#include "rules/common/witness.h"

namespace kernlint::rules {

/// It has no help yet.
Finding describe_uncoalesced(const Vocabulary& words, const ir::Kernel& kernel,
                             const analyses::Uncoalesced& access);
void report_uncoalesced(const Vocabulary& words, analyses::KernelAnalysis& analysis,
                        std::string_view thread_id, Findings& findings);
void report_bank_conflicts(const Vocabulary& words, analyses::KernelAnalysis& analysis,
                           Findings& findings);

} // namespace kernlint::rules
