// Which headers the worker reads once for several source files.
//
// A file that starts with `#include "a.h"` means the same if `a.h` was included just before it,
// as long as `a.h` has a guard. That holds in turn for the includes that `a.h` starts with. So each
// file has a list of headers that can be read ahead of it, its preamble, and the worker forks where
// the preambles of two files part.
//
// Few projects keep one order of includes. So the headers that most files have are moved to the
// front, unless some `#if` would then see other macros. A header that needs its old place shows
// that by an error, and the file is parsed again in its own order.
#pragma once

#include "analyzer/cpp/project/includes.h"
#include "analyzer/cpp/tree/protocol.h"

namespace kernlint::cpp {

struct Preamble {
  /// The order that shares the most.
  std::vector<Request::Step> steps;
  /// Whether that is another than the file's own, and then the steps in that.
  bool is_moved = false;
  std::vector<Request::Step> as_written;
};

/// One for each of `closures`, whose files are all parsed with the same flags. `is_in_prelude` says
/// which of the system's headers are read anyway.
std::vector<Preamble> plan_preambles(std::span<const Closure* const> closures,
                                     bool (*is_in_prelude)(std::string_view));

} // namespace kernlint::cpp
