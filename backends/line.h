#pragma once

#include "analyzer/source/source_file.h"

namespace kernlint::backends {

/// A line as a compiler counts it. In a notebook, that is through all cells.
struct Line {
  std::string path;
  std::uint32_t number = 0;
  auto operator<=>(const Line&) const = default;
};

Line line_of(Span span);
/// Whether a part of `span` lies on the line.
bool touches(Span span, const Line& line);
/// The text of the line, without its indentation. None if the file has no such line.
Span span_of(const SourceFile& file, std::uint32_t line);

} // namespace kernlint::backends
