// Running `kernlint-clang` on a batch of files.
#pragma once

#include "analyzer/cpp/tree/protocol.h"
#include "analyzer/support/cancellation.h"
#include "analyzer/support/result.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::cpp {

struct WorkerSettings {
  /// The path of the program. Empty in a build for Python only.
  std::string program;
  /// A worker that has not answered by then is stopped.
  unsigned seconds = 60;
  /// For precompiled headers. Empty for none.
  std::string cache;
};

/// Calls `take` once for each request, with its position. One fails if the worker cannot start,
/// crashes, hangs, or cannot read the file at all. The reason is exact only for a lone request.
void run_worker(const WorkerSettings& settings, std::vector<Request> requests,
                Cancellation cancellation,
                llvm::function_ref<void(std::size_t, Result<Tree>)> take);

} // namespace kernlint::cpp
