#pragma once

#include "analyzer/analyses/barriers/barriers.h"
#include "rules/common/witness.h"

namespace kernlint::rules {

/// What a barrier does about a thread that has returned from the kernel.
enum class ReturnedThreads : std::uint8_t { AreIgnored, AreWaitedFor };

void report_divergences(const Vocabulary& words, ReturnedThreads returned,
                        analyses::KernelAnalysis& analysis, Findings& findings);

} // namespace kernlint::rules
