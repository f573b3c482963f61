#include "backends/line.h"

namespace kernlint::backends {

Line line_of(Span span) {
  return span ? Line{span.file->path(), span.file->line_number(span.begin)} : Line();
}

bool touches(Span span, const Line& line) {
  return span && span.file->path() == line.path && line_of(span).number <= line.number &&
         line.number <= line_of({span.file, span.end, span.end}).number;
}

Span span_of(const SourceFile& file, std::uint32_t line) {
  Span found = file.line_at(0);
  for (; line > 1 && found.end < file.text().size(); --line)
    found = file.line_at(found.end + (file.text().substr(found.end, 2) == "\r\n" ? 2 : 1));
  const std::size_t start = found.text().find_first_not_of(" \t");
  return line != 1 || start == std::string_view::npos ? Span()
                                                      : found.part(start, found.text().size());
}

} // namespace kernlint::backends
