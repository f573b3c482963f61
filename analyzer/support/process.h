// Running another program, with no shell.
//
// LLVM's process functions give a child no pipe, no process group and no working directory, and
// they time out by a signal that all threads share. So this uses POSIX directly.
#pragma once

#include "analyzer/support/cancellation.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kernlint {

struct Command {
  enum class Mode : std::uint8_t {
    /// For compilers and the user's code. The program runs in `directory`, in a process group that
    /// is killed when it ends or when this process dies. Its standard output and error are merged,
    /// and only the start and the end of a long output are kept.
    Supervised,
    /// For a trusted tool that answers a request. The program reads `input`, all of its standard
    /// output is kept, and its standard error is dropped.
    Filter,
  };
  /// The first is the program. Only a `Filter` is looked for on PATH.
  std::vector<std::string> words;
  std::string directory;
  /// As `NAME=value`, over this process's own.
  std::vector<std::string> environment;
  std::chrono::duration<double> timeout{600};
  /// The limit on the resident memory of a supervised program and its children, or 0.
  std::int64_t megabytes = 0;
  /// At the timeout it first gets SIGTRAP, twice, and a few seconds to report where it is.
  bool traps_at_timeout = false;
  Mode mode = Mode::Supervised;
  std::string input;
  /// Gets the output so far as it grows, and may erase what it has used. The program waits for it.
  std::function<void(std::string&)> on_output;
  /// A request ends the program as its timeout would.
  Cancellation cancellation;
};

struct Ending {
  enum class Kind : std::uint8_t { Exit, Signal, Timeout, Memory, NoStart };
  Kind kind = Kind::Exit;
  /// The exit status, the signal, or the `errno` with which it did not start.
  int code = 0;
  std::string output;

  bool succeeded() const { return kind == Kind::Exit && code == 0; }
  /// Such as "ended with status 3".
  std::string describe(const Command& command) const;
};

Ending run_process(const Command& command);

} // namespace kernlint
