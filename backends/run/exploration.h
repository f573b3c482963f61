// Runs a kernel on generated inputs, and decides whose fault a fault is.
//
// Much about the inputs is a guess. So a run that goes wrong is first blamed on the guesses: an
// array may have to be longer, or an index smaller. A fault is no failure if changing such a guess
// avoids it, or if it depends on the generated values.
#pragma once

#include "backends/plan.h"
#include "backends/run/observation.h"
#include "backends/verdict.h"

namespace kernlint::backends {

struct Finish {
  Verdict verdict;
  /// The kernel's parallel loop had an iteration, or a fault.
  bool is_reached = false;
  /// The arguments of the runs that counted.
  std::vector<std::vector<std::string>> runs;
  /// What those runs had that the kernel needs, such as "`x` is long enough".
  std::set<std::string> needs;
};

using Observer = llvm::function_ref<Observation(const Run&)>;

/// `base` holds what all runs share.
Finish explore(const Subject& subject, const Attempt& attempt, const Run& base,
               const Options& options, Observer observe);
/// The same for a program with its own inputs.
Finish watch_program(const Subject& subject, const Attempt& attempt, const Run& base,
                     const Options& options, Observer observe);

// judgement.cpp

/// Its reason is the fault, then `suffix`.
Verdict verdict_on(const Fault& fault, Status status, std::string_view suffix = {});
/// Why the fault may be none, whatever the inputs are; or empty.
std::string excuse_for(const Fault& fault, const Subject& subject, const Attempt& attempt);
/// Whether it is the fault that the witness shows.
bool replays(const Fault& fault, const Witness& witness);

// unwritten.cpp

/// Adds the reads of unwritten memory that matter to the faults of the run.
Observation observe_with_poison(const Run& run, Observer observe);

} // namespace kernlint::backends
