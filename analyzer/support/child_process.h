// Running a program for its output. LLVM's process functions take files and no pipes, and time out
// by a signal that all threads share. So this speaks POSIX.
#pragma once

#include "analyzer/support/cancellation.h"
#include "analyzer/support/result.h"

#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

namespace kernlint {

struct ChildOutput {
  std::string bytes;
  /// As `waitpid` gives it, or nothing if the program had to be stopped.
  std::optional<int> status;
};

/// `words` start with the program, which is looked for on PATH unless it has a slash. Its standard
/// error is dropped. It fails only if the program cannot be started.
Result<ChildOutput> run_child(std::vector<std::string> words, std::string_view input,
                              std::chrono::seconds timeout, Cancellation cancellation = {});

} // namespace kernlint
