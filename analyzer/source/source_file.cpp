#include "analyzer/source/source_file.h"

#include <algorithm>
#include <tuple>

namespace kernlint {

SourceFile::SourceFile(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), line_starts_{0} {
  for (std::uint32_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n'))
      line_starts_.push_back(at + 1);
  }
}

Position SourceFile::position(std::uint32_t offset) const {
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  const std::uint32_t start = *std::prev(next);
  return {static_cast<std::uint32_t>(next - line_starts_.begin()),
          count_characters(text().substr(start, offset - start)) + 1};
}

std::string_view SourceFile::line(std::uint32_t number) const {
  const std::string_view rest = text().substr(line_starts_[number - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::strong_ordering Span::operator<=>(const Span& other) const {
  if (file == other.file)
    return std::tie(begin, end) <=> std::tie(other.begin, other.end);
  if (!file || !other.file)
    return static_cast<bool>(*this) <=> static_cast<bool>(other);
  return file->path() <=> other.file->path();
}

std::uint32_t count_characters(std::string_view text) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  return static_cast<std::uint32_t>(std::count_if(text.begin(), text.end(), starts_character));
}

} // namespace kernlint
