// Small helpers for building messages.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace kernlint {

inline void append_text(std::string& out, std::string_view part) { out += part; }
inline void append_text(std::string& out, char part) { out += part; }
template <std::integral Number>
void append_text(std::string& out, Number part) {
  out += std::to_string(part);
}

template <typename Part>
std::size_t length_hint(const Part& part) {
  if constexpr (std::convertible_to<const Part&, std::string_view>)
    return std::string_view(part).size();
  else
    return 1;
}

/// Strings, characters and integers, one after another.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string out;
  out.reserve((length_hint(parts) + ... + 0));
  (append_text(out, parts), ...);
  return out;
}

template <typename Range, typename Describe>
std::string join(const Range& items, std::string_view separator, Describe describe) {
  std::string out;
  std::string_view before;
  for (const auto& item : items) {
    out += before;
    out += describe(item);
    before = separator;
  }
  return out;
}

template <typename Range>
std::string join(const Range& items, std::string_view separator) {
  return join(items, separator, [](const auto& item) { return std::string_view(item); });
}

/// "`a`", "`a` and `b`", "`a`, `b` and `c`".
template <typename Range>
std::string quoted_list(const Range& names) {
  std::string out;
  std::size_t left = std::size(names);
  for (const auto& name : names) {
    out += concat('`', name, '`');
    if (--left > 0)
      out += left == 1 ? " and " : ", ";
  }
  return out;
}

/// "1 kernel", "2 kernels"; `plural` is for nouns that do not just add an s.
inline std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {}) {
  if (count == 1)
    return concat("1 ", noun);
  return plural.empty() ? concat(count, ' ', noun, 's') : concat(count, ' ', plural);
}

/// Whether `word` is among the space-separated `words`.
constexpr bool is_one_of(std::string_view word, std::string_view words) {
  if (word.empty())
    return false;
  for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

/// The usual order of strings. Most names differ in their first letter, and then need no `memcmp`.
struct NameOrder {
  using is_transparent = void; // NOLINT(readability-identifier-naming)
  bool operator()(std::string_view left, std::string_view right) const {
    if (left.empty() || right.empty() || left[0] == right[0])
      return left < right;
    return static_cast<unsigned char>(left[0]) < static_cast<unsigned char>(right[0]);
  }
};

/// Calls `visit` with each of the space-separated `words`.
template <typename Visit>
void for_each_word(std::string_view words, Visit visit) {
  while (!words.empty()) {
    const std::size_t end = words.find(' ');
    visit(words.substr(0, end));
    words.remove_prefix(end == std::string_view::npos ? words.size() : end + 1);
  }
}

} // namespace kernlint
