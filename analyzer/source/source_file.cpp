#include "analyzer/source/source_file.h"

#include "analyzer/source/notebook.h"

#include <algorithm>
#include <tuple>

namespace kernlint {

SourceFile::SourceFile(std::string path, std::string text, Format format,
                       std::shared_ptr<const Notebook> notebook)
    : path_(std::move(path)), text_(std::move(text)), format_(format),
      notebook_(std::move(notebook)), line_starts_{0} {
  for (std::uint32_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n'))
      line_starts_.push_back(at + 1);
  }
}

SourceFile::SourceFile(const SourceFile& host, std::string text)
    : path_(host.path_), text_(std::move(text)), format_(Format::Cpp), notebook_(host.notebook_),
      line_starts_(host.line_starts_) {}

std::uint32_t SourceFile::line_number(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) -
                                    line_starts_.begin());
}

Position SourceFile::position(std::uint32_t offset) const {
  const std::uint32_t start = line_starts_[line_number(offset) - 1];
  const std::string_view written = notebook_ ? notebook_->written : text_;
  Position position{0, line_number(offset),
                    count_characters(written.substr(start, offset - start)) + 1};
  if (const Notebook::Cell* cell = notebook_ ? notebook_->cell_at(offset) : nullptr) {
    position.cell = cell->number;
    position.line -= line_number(cell->begin) - 1;
  }
  return position;
}

Span SourceFile::line_at(std::uint32_t offset) const {
  const std::uint32_t start = line_starts_[line_number(offset) - 1];
  const std::size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());
  return {this, start, static_cast<std::uint32_t>(end)};
}

std::string_view Span::written() const {
  return file && file->notebook()
             ? std::string_view(file->notebook()->written).substr(begin, end - begin)
             : text();
}

std::strong_ordering Span::operator<=>(const Span& other) const {
  if (file == other.file)
    return std::tie(begin, end) <=> std::tie(other.begin, other.end);
  if (!file || !other.file)
    return static_cast<bool>(*this) <=> static_cast<bool>(other);
  return std::tie(file->path(), begin, end) <=>
         std::tie(other.file->path(), other.begin, other.end);
}

std::uint32_t count_characters(std::string_view text) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  return static_cast<std::uint32_t>(std::count_if(text.begin(), text.end(), starts_character));
}

} // namespace kernlint
