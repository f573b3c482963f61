// Children: started without a shell, held to limits, and ended with all that they start, also when
// this process is killed.
#pragma once

#include "analyzer/support/result.h"

#include <chrono>
#include <vector>

namespace kernlint::backends {

struct Command {
  /// The first is the program's path.
  std::vector<std::string> words;
  std::string directory;
  /// As `NAME=value`, over this process's own.
  std::vector<std::string> environment;
  std::chrono::duration<double> timeout{600};
  /// Resident, of the child and its own children.
  std::int64_t megabytes = 0;
  /// At the timeout it gets SIGTRAP, and a moment to say where it is.
  bool is_asked_first = false;
};

struct Ending {
  enum class Kind : std::uint8_t { Exit, Signal, Timeout, Memory, NoStart };
  Kind kind = Kind::Exit;
  /// The exit status, the signal, or why it did not start.
  int code = 0;
  /// Standard output and error. Of much, only the start and the end.
  std::string output;

  bool succeeded() const { return kind == Kind::Exit && code == 0; }
  /// Such as "ended with status 3".
  std::string describe(const Command& command) const;
};

Ending run(const Command& command);

} // namespace kernlint::backends
