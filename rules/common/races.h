#pragma once

#include "analyzer/analyses/races/races.h"
#include "rules/common/witness.h"

namespace kernlint::rules {

struct RaceRule {
  const Vocabulary& words;
  /// The repair where two threads make one access, where they make two, and where a barrier between
  /// the two would do. The last may be empty.
  std::string_view for_one_access;
  std::string_view for_two_accesses;
  std::string_view for_missing_barrier;
  /// Whether a race is this rule's. Null takes all.
  bool (*takes)(const analyses::Race&) = nullptr;
};

/// The races that need no particular data, or only that two threads pass a condition.
void report_races(const RaceRule& rule, analyses::KernelAnalysis& analysis, Findings& findings);
/// Updates through a loaded index, which race if it repeats. They have one access.
void report_possible_races(const RaceRule& rule, analyses::KernelAnalysis& analysis,
                           Findings& findings);

} // namespace kernlint::rules
