#pragma once

#include "backends/line.h"

#include <vector>

namespace kernlint::backends {

/// When verdicts are combined, the status that is listed later wins.
enum class Status : std::uint8_t { Skipped, Compiled, Passed, Inconclusive, Failed };

constexpr std::string_view to_string(Status status) {
  switch (status) {
  case Status::Skipped: return "skipped";
  case Status::Compiled: return "compiled";
  case Status::Passed: return "passed";
  case Status::Inconclusive: return "inconclusive";
  case Status::Failed: break;
  }
  return "failed";
}

struct Verdict {
  Status status = Status::Skipped;
  std::string reason;
  /// Where a run went wrong, the other side of a race, and the inputs of that run.
  Line at;
  Line other;
  std::string inputs;
  bool ran_on_host = false;
  bool ran_on_gpu = false;
};

} // namespace kernlint::backends
