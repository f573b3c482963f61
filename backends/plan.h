// What to build and to run for one kernel.
#pragma once

#include "backends/harness/program.h"
#include "backends/inputs/scenario.h"
#include "backends/subject.h"

namespace kernlint::backends {

struct Attempt {
  Program program;
  /// Without one, the program brings its own inputs, or is only compiled.
  std::optional<Scenario> scenario;
  std::vector<std::string> arguments;
  /// In C++, what it enters.
  std::string function;
  /// Why it is only compiled, or empty.
  std::string cannot_run;
  /// A run in which no parallel loop has an iteration has checked nothing.
  bool has_parallel_loop = true;
  /// Its sizes are not those of a launch, although there is one. So only a failure counts.
  bool is_extra = false;

  /// What a pass does not show, or empty.
  std::string_view caveat;

  /// The dispatches that are meant to run in order.
  std::vector<Line> ordered;
  /// The calls of loop wrappers, each of which is a kernel.
  std::vector<Line> callers;
  /// It keeps data for each thread of the backend, and all iterations here run on one.
  bool asks_thread = false;

  /// For the harness. `move` gives the place of each of the user's paths.
  std::vector<std::string>
  environment(llvm::function_ref<std::string(const std::string&)> move) const;
};

struct Plan {
  /// Why there is nothing to do, or empty.
  std::string skipped;
  std::vector<Attempt> attempts;
  /// Tried if no attempt builds and reaches the kernel.
  std::vector<Attempt> fallbacks;
};

/// A failure is a mistake in `settings`, at its line.
Result<Plan> plan_for(const Subject& subject, const driver::Verification& settings, Target target,
                      const Options& options);

} // namespace kernlint::backends
