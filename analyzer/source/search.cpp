#include "analyzer/source/search.h"

#include "analyzer/support/text.h"

namespace kernlint {

std::size_t find_text(std::string_view text, std::string_view part, std::size_t from) {
  constexpr std::size_t block = 64;
  const std::size_t last = part.size() - 1;
  for (; !part.empty() && from < text.size() && text.size() - from >= block + last; from += block) {
    const char* const bytes = text.data() + from;
    // Compilers make vector instructions of this loop. Few blocks have these three letters in
    // place.
    unsigned char may_start = 0;
    for (std::size_t at = 0; at < block; ++at)
      may_start |= static_cast<unsigned char>(int{bytes[at] == part[0]} &
                                              int{bytes[at + (last / 2)] == part[last / 2]} &
                                              int{bytes[at + last] == part[last]});
    if (may_start == 0)
      continue;
    if (const std::size_t at = text.substr(0, from + block + last).find(part, from);
        at != std::string_view::npos)
      return at;
  }
  return text.find(part, from);
}

std::size_t find_whole_word(std::string_view text, std::string_view word, std::size_t from) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && is_name_letter(text[at]);
  };
  std::size_t at = find_text(text, word, from);
  while (at != std::string_view::npos && (is_letter(at - 1) || is_letter(at + word.size())))
    at = find_text(text, word, at + 1);
  return at;
}

bool contains_any(std::string_view text, std::string_view words) {
  bool found = false;
  for_each_word(words, [&](std::string_view word) { found = found || contains_text(text, word); });
  return found;
}

} // namespace kernlint
