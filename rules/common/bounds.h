#pragma once

#include "analyzer/analyses/bounds/bounds.h"
#include "rules/common/witness.h"

namespace kernlint::rules {

/// Adds a finding for each overrun to which `verdict` gives one.
void report_overruns(Verdict (*verdict)(const analyses::Overrun&),
                     analyses::KernelAnalysis& analysis, Findings& findings);
/// The usual finding for an overrun.
Finding describe(const Vocabulary& words, const analyses::Overrun& overrun, std::string help);

/// Guards that are off by one.
void report_overshoots(const Vocabulary& words, analyses::KernelAnalysis& analysis,
                       Findings& findings);

/// An access that lacks the guard which another has for the same thread.
void report_missing_guard(analyses::KernelAnalysis& analysis, Findings& findings);
void report_bad_roundings(analyses::KernelAnalysis& analysis, Findings& findings);
void report_odd_subscripts(analyses::KernelAnalysis& analysis, Findings& findings);

} // namespace kernlint::rules
