#include "analyzer/source/search.h"

#include "analyzer/support/text.h"

namespace kernlint {

bool contains_text(std::string_view text, std::string_view part) {
  constexpr std::size_t block = 256;
  const std::size_t last = part.size() - 1;
  for (; !part.empty() && text.size() >= block + last; text.remove_prefix(block)) {
    // Compilers make vector instructions of this loop. Few blocks have these three letters in
    // place.
    unsigned char may_start = 0;
    for (std::size_t at = 0; at < block; ++at)
      may_start |= static_cast<unsigned char>(int{text[at] == part[0]} &
                                              int{text[at + (last / 2)] == part[last / 2]} &
                                              int{text[at + last] == part[last]});
    if (may_start != 0 && text.substr(0, block + last).find(part) != std::string_view::npos)
      return true;
  }
  return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::string_view words) {
  bool found = false;
  for_each_word(words, [&](std::string_view word) { found = found || contains_text(text, word); });
  return found;
}

} // namespace kernlint
