#pragma once

#include <string_view>

namespace kernlint {

/// For long texts, where it is several times as fast as `find` and `memmem`.
std::size_t find_text(std::string_view text, std::string_view part, std::size_t from = 0);
inline bool contains_text(std::string_view text, std::string_view part) {
  return find_text(text, part) != std::string_view::npos;
}
/// Like `find_text`, but skips the matches that are part of a longer identifier.
std::size_t find_whole_word(std::string_view text, std::string_view word, std::size_t from = 0);

constexpr bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_';
}

/// Whether it contains one of the space-separated `words`.
bool contains_any(std::string_view text, std::string_view words);

} // namespace kernlint
