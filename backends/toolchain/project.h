// `--emit`: a CMake project with the harnesses, the user's sources and the runtime, and a test for
// each run.
#pragma once

#include "backends/plan.h"

namespace kernlint::backends {

struct Exported {
  const Attempt* attempt;
  /// The arguments of each.
  std::vector<std::vector<std::string>> runs;
};

/// The folder must be new, empty, or one that was written so before.
std::optional<Failure> check_project_folder(const Options& options);
std::optional<Failure> write_project(const std::vector<Exported>& all, const Options& options);

} // namespace kernlint::backends
