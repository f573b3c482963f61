// Applies fixes in memory, and checks again, until none is left. Nothing here writes a file.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::driver {

struct Rewrite {
  /// The file's bytes.
  std::string before;
  std::string after;
  std::size_t fixes = 0;
};

struct Repair {
  /// Of the files as they are afterwards.
  Report report;
  std::map<std::string, Rewrite> rewrites;
};

/// The rewritten files are added to `files`. A fix after which less of its file is understood is
/// dropped, and a file that does not parse to begin with is left alone.
Repair repair(OverlayFileSystem& files, const Request& request, bool allows_unsafe);
/// The same, with a suppression comment as the fix of each finding.
Repair suppress_all(OverlayFileSystem& files, const Request& request, std::string_view reason);

} // namespace kernlint::driver
