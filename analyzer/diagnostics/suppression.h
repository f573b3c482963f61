#pragma once

#include "analyzer/source/source_file.h"

namespace kernlint {

/// One name in a comment `kernlint: ignore[...]`.
struct Suppression {
  /// The name, or all of a comment that is malformed.
  Span name;
  /// The whole lines that it covers.
  Span scope;
  /// Why it cannot be understood, or empty.
  std::string mistake;
  bool is_unused = false;
};

} // namespace kernlint
