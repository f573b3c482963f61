#include "editors/lsp/encoding.h"

#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <array>

namespace kernlint::lsp {
namespace {

constexpr std::array<std::string_view, 3> encoding_names{"utf-8", "utf-16", "utf-32"};

std::string_view first_character(std::string_view text) {
  return text.substr(0, llvm::getNumBytesForUTF8(static_cast<llvm::UTF8>(text.front())));
}

std::uint32_t units_of(std::string_view character, Encoding encoding) {
  if (encoding == Encoding::Utf8)
    return static_cast<std::uint32_t>(character.size());
  return encoding == Encoding::Utf16 && character.size() == 4 ? 2 : 1;
}

bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

} // namespace

std::optional<Encoding> encoding_named(std::string_view name) {
  const auto* found = std::ranges::find(encoding_names, name);
  return found == encoding_names.end()
             ? std::nullopt
             : std::optional(static_cast<Encoding>(found - encoding_names.begin()));
}

std::string_view name_of(Encoding encoding) {
  return encoding_names.at(static_cast<std::size_t>(encoding));
}

std::uint32_t count_units(std::string_view text, Encoding encoding) {
  std::uint32_t count = 0;
  for (; !text.empty(); text.remove_prefix(first_character(text).size()))
    count += units_of(first_character(text), encoding);
  return count;
}

std::size_t offset_of(std::string_view text, Position position, Encoding encoding) {
  std::size_t at = 0;
  for (std::uint32_t line = 0; line < position.line && at < text.size(); ++at)
    line += ends_line(text[at]) && !text.substr(at).starts_with("\r\n") ? 1 : 0;
  for (std::uint32_t units = 0; at < text.size() && !ends_line(text[at]);) {
    const std::string_view character = first_character(text.substr(at));
    units += units_of(character, encoding);
    if (units > position.character)
      break;
    at += character.size();
  }
  return at;
}

} // namespace kernlint::lsp
