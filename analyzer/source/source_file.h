#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// A file that has to be parsed may be this large.
inline constexpr std::size_t max_source_bytes = std::size_t{16} << 20U;

/// All count from 1; a column counts characters.
struct Position {
  /// In a notebook, the cell within which the line counts. Otherwise 0.
  std::uint32_t cell = 0;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  auto operator<=>(const Position&) const = default;
};

enum class Format : std::uint8_t { Python, Notebook, Cpp };
struct Notebook;
struct Span;

/// The UTF-8 text of one file. Lines end in LF, CRLF or a lone CR.
class SourceFile : public std::enable_shared_from_this<SourceFile> {
public:
  SourceFile(std::string path, std::string text, Format format = Format::Python,
             std::shared_ptr<const Notebook> notebook = nullptr);
  /// The C++ that stands in `host`. `text` is as long as the host's, and has the host's positions.
  SourceFile(const SourceFile& host, std::string text);

  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }
  Format format() const { return format_; }
  /// Null unless the file is a notebook, or C++ that stands in one.
  const Notebook* notebook() const { return notebook_.get(); }
  Position position(std::uint32_t offset) const;
  /// The line around an offset, without its line end.
  Span line_at(std::uint32_t offset) const;
  /// In a notebook it counts through all cells, unlike a `Position`.
  std::uint32_t line_number(std::uint32_t offset) const;

private:
  std::string path_;
  std::string text_;
  Format format_;
  std::shared_ptr<const Notebook> notebook_;
  std::vector<std::uint32_t> line_starts_;
};

/// Source text that is only to be shown, in a message or as the name of a buffer. It cannot be
/// searched or compared, so no verdict can rest on it.
class Excerpt {
public:
  explicit Excerpt(std::string_view text) : text_(text) {}
  explicit operator std::string() const { return std::string(text_); }
  friend void append_text(std::string& out, Excerpt part) { out += part.text_; }

private:
  std::string_view text_;
};

/// The bytes `[begin, end)` of a file, or no place at all.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  explicit operator bool() const { return file != nullptr; }
  /// For parsers, rules and output. An analysis uses `excerpt`: see `scripts/check_layers.py`.
  std::string_view text() const { return file ? file->text().substr(begin, end - begin) : ""; }
  Excerpt excerpt() const { return Excerpt(text()); }
  /// As the user sees it: `text` hides a notebook's magics.
  std::string_view written() const;
  Position start() const { return file->position(begin); }
  bool contains(Span other) const {
    return file == other.file && begin <= other.begin && other.end <= end;
  }
  /// The part before the first `mark`, such as the callee of a call.
  Span before(char mark) const {
    const std::size_t length = text().find(mark, 1);
    return {file, begin,
            length == std::string_view::npos ? end : begin + static_cast<std::uint32_t>(length)};
  }
  /// The bytes `[from, to)` of its text.
  Span part(std::size_t from, std::size_t to) const {
    return {file, begin + static_cast<std::uint32_t>(from), begin + static_cast<std::uint32_t>(to)};
  }
  /// This place, or `fallback` if there is none.
  Span or_else(Span fallback) const { return file ? *this : fallback; }

  bool operator==(const Span&) const = default;
  /// Orders by path, never by address, so that results repeat.
  std::strong_ordering operator<=>(const Span& other) const;
};

/// The number of characters in UTF-8 text.
std::uint32_t count_characters(std::string_view text);

} // namespace kernlint
