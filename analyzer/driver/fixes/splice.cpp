#include "analyzer/driver/fixes/splice.h"

#include "analyzer/source/encoding.h"
#include "analyzer/source/notebook.h"
#include "analyzer/source/source_store.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

std::string_view all_of(const SourceFile& file) {
  return Span{&file, 0, static_cast<std::uint32_t>(file.text().size())}.written();
}

/// An encoding other than UTF-8 is taken to have one byte for each character.
std::pair<std::size_t, std::size_t> range_in(std::string_view bytes, Span span) {
  if (const Notebook* notebook = span.file->notebook()) {
    const std::size_t end = notebook->spelled_to.at(std::max(span.end, 1U) - 1);
    // An insertion at the start of a cell has no earlier byte to follow.
    if (span.begin == span.end && (span.begin == 0 || end == 0))
      return {notebook->spelled_from.at(span.begin), notebook->spelled_from.at(span.begin)};
    return {span.begin == span.end ? end : notebook->spelled_from.at(span.begin), end};
  }
  const std::string_view text = span.file->text();
  const std::size_t mark = bytes.size() - without_byte_order_mark(bytes).size();
  if (bytes.size() == mark + text.size())
    return {mark + span.begin, mark + span.end};
  return {count_characters(text.substr(0, span.begin)), count_characters(text.substr(0, span.end))};
}

/// In a notebook, the text goes into a JSON string.
std::string as_saved(const Edit& edit) {
  if (!edit.span.file->notebook())
    return edit.text;
  const std::string quoted = llvm::formatv("{0}", llvm::json::Value(as_utf8(edit.text))).str();
  return quoted.substr(1, quoted.size() - 2);
}

} // namespace

std::optional<std::string> splice(std::string_view bytes, std::span<const Edit> edits) {
  const SourceFile& file = *edits.front().span.file;
  std::string result(bytes);
  std::string expected(all_of(file));
  std::ptrdiff_t lines = std::ranges::count(bytes, '\n');
  for (const Edit& edit : llvm::reverse(edits)) {
    const auto [begin, end] = range_in(bytes, edit.span);
    if (begin > end || end > result.size())
      return std::nullopt;
    const std::string saved = as_saved(edit);
    lines += std::ranges::count(saved, '\n');
    result.replace(begin, end - begin, saved);
    expected.replace(edit.span.begin, edit.span.end - edit.span.begin, edit.text);
  }
  const Result<SourceFile> decoded = decode_source(file.path(), result, file.format());
  if (!decoded || all_of(*decoded) != expected || std::ranges::count(result, '\n') != lines)
    return std::nullopt;
  return result;
}

} // namespace kernlint::driver
