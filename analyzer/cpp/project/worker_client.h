// Running `kernlint-clang` on one file.
#pragma once

#include "analyzer/cpp/tree/protocol.h"
#include "analyzer/support/cancellation.h"
#include "analyzer/support/result.h"

namespace kernlint::cpp {

struct WorkerSettings {
  /// The path of the program. Empty in a build for Python only.
  std::string program;
  /// A worker that has not answered by then is stopped.
  unsigned seconds = 60;
  /// For precompiled headers. Empty for none.
  std::string cache;
};

/// It fails if the worker cannot start, crashes, hangs, or cannot read the file at all.
Result<Tree> run_worker(const WorkerSettings& settings, const Request& request,
                        Cancellation cancellation);

} // namespace kernlint::cpp
