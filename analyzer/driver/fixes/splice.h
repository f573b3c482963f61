// Edits are made on a file's bytes, so that all else in it stays exactly as it was saved.
#pragma once

#include "analyzer/diagnostics/finding.h"

#include <span>

namespace kernlint::driver {

/// `bytes` are what the edits' file was decoded from, and the edits are in order and apart. Gives
/// nothing if the result would not decode to the edited text, or would lose a line.
std::optional<std::string> splice(std::string_view bytes, std::span<const Edit> edits);

/// Whether two edits of one file are too close to be made together.
inline bool touches(const Edit& one, const Edit& other) {
  return one.span.begin <= other.span.end && other.span.begin <= one.span.end;
}

} // namespace kernlint::driver
