#include "editors/lsp/view.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/notebook.h"
#include "analyzer/source/text_change.h"
#include "editors/lsp/uri.h"

namespace kernlint::lsp {
namespace {

/// Null if the file is not open, or no longer has that cell.
const Part* part_of(const Document* document, std::uint32_t cell) {
  const std::size_t index = cell > 0 ? cell - 1 : 0;
  return document && index < document->parts.size() ? &document->parts[index] : nullptr;
}

/// The analysis does not see a byte order mark that the editor counts as a character.
bool has_mark(const Document& document) {
  return !document.is_notebook && document.parts.front().text.starts_with(byte_order_mark);
}

} // namespace

Location View::locate(Span span) const {
  const SourceFile& file = *span.file;
  const Document* open = file.path() == document.path ? &document : documents.at_path(file.path());
  const std::uint32_t cell = span.start().cell;
  const Part* part = part_of(open, cell);
  if (!part && file.notebook())
    return {uri_of(file.path()), {}};
  const auto position = [&](std::uint32_t offset) {
    const Span before{&file, file.line_at(offset).begin, offset};
    const bool follows_mark = before.begin == 0 && open && has_mark(*open);
    return Position{file.position(offset).line - 1,
                    count_units(before.written(), documents.encoding) +
                        count_units(follows_mark ? byte_order_mark : "", documents.encoding)};
  };
  const Notebook::Cell* own = cell > 0 ? file.notebook()->cell_at(span.begin) : nullptr;
  const std::uint32_t end = own ? std::max(span.begin, std::min(span.end, own->end)) : span.end;
  return {part ? part->uri : uri_of(file.path()), {position(span.begin), position(end)}};
}

Location View::locate(const std::string& path, std::uint32_t cell, std::uint32_t line) const {
  const Position start{std::max(line, 1U) - 1, 0};
  if (path != document.path)
    return {uri_of(path), {start, start}};
  const auto code = std::ranges::find_if(document.parts, &Part::is_code);
  const Part* part = cell == 0 && code != document.parts.end() ? &*code : part_of(&document, cell);
  if (!part)
    return {document.uri, {}};
  const llvm::StringRef text =
      llvm::StringRef(part->text)
          .substr(offset_of(part->text, start, documents.encoding))
          .take_until([](char byte) { return byte == '\n' || byte == '\r'; });
  const auto indentation = static_cast<std::uint32_t>(text.size() - text.ltrim().size());
  return {part->uri,
          {{start.line, indentation}, {start.line, count_units(text, documents.encoding)}}};
}

std::optional<std::uint32_t> View::offset(const std::string& uri, Position position) const {
  const auto part = std::ranges::find(document.parts, uri, &Part::uri);
  const Result<SourceFile> now =
      decode_source(document.path, document.bytes(), driver::format_of(document.path));
  if (part == document.parts.end() || !now || !report.edited.file)
    return std::nullopt;
  std::size_t at = offset_of(part->text, position, documents.encoding);
  at -= has_mark(document) ? std::min(at, byte_order_mark.size()) : 0;
  if (const Notebook* notebook = now->notebook()) {
    const auto number = static_cast<std::uint32_t>(part - document.parts.begin() + 1);
    const auto cell = std::ranges::find(notebook->cells, number, &Notebook::Cell::number);
    if (cell == notebook->cells.end())
      return std::nullopt;
    at += cell->begin;
  }
  return TextChange::between(now->text(), report.edited.file->text())
      .shift(static_cast<std::uint32_t>(at));
}

std::string View::name_of(Span span) {
  const auto start = span.start();
  return concat(as_utf8(file_name(span.file->path())),
                start.cell > 0 ? concat(":cell ", start.cell) : "", ':', start.line);
}

std::vector<const Hint*> View::hints() const {
  std::vector<const Hint*> all;
  const auto add = [&](const driver::Results& results) {
    for (const Hint& hint : results.hints)
      all.push_back(&hint);
  };
  add(report.edited.results);
  for (const driver::Edited::Hidden& hidden : report.edited.hidden)
    add(hidden.results);
  return all;
}

} // namespace kernlint::lsp
