#include "analyzer/support/toml.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint {

toml::table parse_toml(std::string_view text) {
  // toml++ recurses along a dotted key, with no limit of its own.
  constexpr std::size_t max_dots = 10'000;
  toml::source_index number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (line.count('.') > max_dots)
      throw toml::parse_error("a line has more than 10,000 dots", toml::source_position{number, 1});
  }
  return toml::parse(text);
}

} // namespace kernlint
