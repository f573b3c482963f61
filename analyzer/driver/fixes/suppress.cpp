#include "analyzer/driver/fixes/suppress.h"

#include "analyzer/driver/report/suppressions.h"
#include "analyzer/source/notebook.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

/// A line of a long string, or one that a backslash continues, can take no comment.
constexpr int max_lines_above = 200;

Span at(const SourceFile& file, std::uint32_t offset) { return {&file, offset, offset}; }

bool is_continued(Span line) { return llvm::StringRef(line.text()).rtrim().ends_with("\\"); }

Span line_above(Span line) {
  const bool has_pair = line.file->text().substr(0, line.begin).ends_with("\r\n");
  return line.begin == 0 ? Span() : line.file->line_at(line.begin - (has_pair ? 2 : 1));
}

/// Inside a string it would be no comment, and so suppress nothing.
bool works(const Edit& edit, Finding finding) {
  const SourceFile& file = *edit.span.file;
  const SourceFile edited(file.path(), std::string(file.text()).insert(edit.span.begin, edit.text),
                          file.format() == Format::Cpp ? Format::Cpp : Format::Python);
  const auto length = static_cast<std::uint32_t>(edit.text.size());
  Span& place = finding.primary.span;
  place = {&edited, place.begin + (edit.span.begin <= place.begin ? length : 0),
           place.end + (edit.span.begin < place.end ? length : 0)};
  return std::ranges::any_of(find_suppressions(edited),
                             [&](const Suppression& one) { return suppresses(one, finding); });
}

/// By preference: a list that is there, the end of the line, or a line of its own above.
std::vector<Edit> candidates(const Finding& finding, std::string_view reason) {
  const SourceFile& file = *finding.primary.span.file;
  const Span first = file.line_at(finding.primary.span.begin);
  const std::string comment =
      concat(file.format() == Format::Cpp ? "// " : "# ", suppression_mark, " ignore[",
             finding.rule, ']', reason.empty() ? "" : " ", reason);
  std::vector<Edit> edits;
  for (const Suppression& old : find_suppressions(file)) {
    if (old.mistake.empty() && first.contains(old.name) && old.scope == first)
      edits.insert(edits.begin(), {at(file, old.name.end), concat(", ", finding.rule)});
  }
  for (const Span line : {first, file.line_at(finding.primary.span.end)}) {
    if (!is_continued(line))
      edits.push_back({at(file, line.end), "  " + comment});
  }
  const std::string_view line_end =
      file.text().substr(first.end).starts_with("\r\n") ? "\r\n" : "\n";
  Span line = first;
  for (int count = 0; line && count < max_lines_above; ++count, line = line_above(line)) {
    const std::string_view indentation =
        line.text().substr(0, line.text().find_first_not_of(" \t"));
    if (!is_continued(line_above(line)))
      edits.push_back({at(file, line.begin), concat(indentation, comment, line_end)});
  }
  return edits;
}

} // namespace

std::optional<Edit> suppression_for(const Finding& finding, std::string_view reason) {
  // In a cell of CUDA, a Python comment would be an error.
  const Span place = finding.primary.span;
  if (const Notebook* notebook = place.file->notebook()) {
    if (const Notebook::Cell* cell = notebook->cell_at(place.begin); cell && !cell->magic.empty())
      return std::nullopt;
  }
  const std::vector<Edit> edits = candidates(finding, reason);
  const auto edit =
      std::ranges::find_if(edits, [&](const Edit& one) { return works(one, finding); });
  return edit == edits.end() ? std::nullopt : std::optional(*edit);
}

} // namespace kernlint::driver
