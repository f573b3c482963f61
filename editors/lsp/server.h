// The language server. One thread reads the messages and owns all state; the analyses run beside
// it, as `scheduler.h` describes, so it never waits for one.
#pragma once

#include "analyzer/driver/analyze.h"
#include "editors/lsp/connection.h"

namespace kernlint::lsp {

struct Installation {
  /// With the worker, the caches and the working directory.
  driver::Request request;
  /// For the pages of the rules. May be empty.
  std::string pages_folder;
  std::string version;
};

/// Serves until the client ends. Gives whether it asked to shut down.
bool serve(Installation installation, Streams streams, const FileSystem& files);

} // namespace kernlint::lsp
