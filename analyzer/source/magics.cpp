#include "analyzer/source/magics.h"

#include "analyzer/source/text.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint {
namespace {

using llvm::StringRef;

constexpr std::string_view python_cell_magics = "time timeit capture prun debug memit snakeviz";
constexpr std::string_view binding_magics = "run load pylab store aimport cython";
/// IPython takes these as magics even with no `%`.
constexpr std::string_view bare_magics =
    "pip conda mamba cd ls cat mkdir rm cp mv env matplotlib load_ext autoreload run time timeit";

bool is_name_part(char letter) { return llvm::isAlnum(letter) || letter == '_'; }

/// Where the logical line of Python ends that starts at `at`.
std::size_t end_of_statement(StringRef text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '#') {
      at = std::min(text.find_first_of("\r\n", at), text.size()) - 1;
    } else if (letter == '\\') {
      at += text.substr(at).starts_with("\\\r\n") ? 2 : 1;
    } else if (letter == '"' || letter == '\'') {
      const std::string triple(3, letter);
      const StringRef quote = text.substr(at, text.substr(at).starts_with(triple) ? 3 : 1);
      for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote) &&
                               (quote.size() == 3 || text[at] != '\n');)
        at += text[at] == '\\' ? 2 : 1;
      at += quote.size() - 1;
    } else if (depth <= 0 && (letter == '\n' || letter == '\r')) {
      return at;
    } else {
      depth += StringRef("([{").contains(letter) ? 1 : StringRef(")]}").contains(letter) ? -1 : 0;
    }
  }
  return text.size();
}

/// A magic goes on past a backslash, and knows no brackets or quotes.
std::size_t end_of_magic(StringRef text, std::size_t at) {
  for (at = text.find('\n', at); at != StringRef::npos; at = text.find('\n', at + 1)) {
    if (!text.take_front(at).rtrim('\r').ends_with("\\"))
      return at;
  }
  return text.size();
}

/// In `%timeit -n 10 f(x)`, the statement `f(x)`; empty for any other magic.
StringRef timed_statement(StringRef magic) {
  auto [name, rest] = llvm::getToken(magic.ltrim('%'));
  while ((rest = rest.ltrim()).starts_with("-")) {
    const auto [option, after] = llvm::getToken(rest);
    rest = is_one_of(option, "-n -r -p") ? llvm::getToken(after).second : after;
  }
  return is_one_of(name, "time timeit") && !rest.starts_with("%") && !rest.starts_with("!") ? rest
                                                                                            : "";
}

/// Where a magic starts in a line that is not indented.
std::size_t find_magic(StringRef line) {
  const StringRef word = line.take_while(is_name_part);
  const StringRef after = line.drop_front(word.size());
  const bool is_command = is_one_of(word, bare_magics) && after.starts_with(" ") &&
                          after.ltrim().find_if(is_name_part) == 0 &&
                          !is_one_of(llvm::getToken(after).first, "if in is and or not");
  const bool is_help = line.rtrim().ends_with("?") && line.find_first_of("#'\"") == StringRef::npos;
  if (line.find_first_of("%!?") == 0 || is_command || is_help)
    return 0;
  const std::size_t equals = line.find_if_not(
      [](char letter) { return is_name_part(letter) || StringRef(" ,.").contains(letter); });
  if (!line.substr(equals).starts_with("="))
    return StringRef::npos;
  const std::size_t value = line.find_first_not_of(' ', equals + 1);
  return line.substr(value).find_first_of("%!") == 0 ? value : StringRef::npos;
}

/// Puts `stand_in` at the start of the part, if it fits, and blanks the rest.
void hide(std::string& text, std::size_t begin, std::size_t end, std::string_view stand_in) {
  const std::size_t room = std::min(text.find_first_of("\r\n", begin), end) - begin;
  for (std::size_t at = begin; at < end; ++at)
    text[at] = text[at] == '\n' || text[at] == '\r' ? text[at] : ' ';
  stand_in = stand_in.size() <= room ? stand_in : "0";
  if (room > 0)
    text.replace(begin, stand_in.size(), stand_in);
}

} // namespace

Magics hide_magics(std::string_view cell) {
  const StringRef text = cell;
  Magics result{.python = std::string(cell)};
  if (const StringRef first = text.ltrim(); first.starts_with("%%")) {
    const StringRef name = first.drop_front(2).take_while(is_name_part);
    if (!is_one_of(name, python_cell_magics)) {
      hide(result.python, 0, text.size(), "");
      result.cell_magic = name;
      result.defines_names = is_one_of(name, binding_magics);
      return result;
    }
  }
  bool is_first = true;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\f\r\n", at)) != StringRef::npos;) {
    if (text[at] != '#' && std::exchange(is_first, false))
      result.is_indented = at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t');
    const std::size_t column = find_magic(text.slice(at, text.find_first_of("\r\n", at)));
    if (column == StringRef::npos) {
      at = end_of_statement(text, at);
      continue;
    }
    const std::size_t begin = at + column;
    at = end_of_magic(text, begin);
    const StringRef magic = text.slice(begin, at);
    result.defines_names |= is_one_of(magic.ltrim('%').take_while(is_name_part), binding_magics);
    if (const StringRef statement = timed_statement(magic); column == 0 && !statement.empty()) {
      hide(result.python, begin, at - statement.size(), "0;");
      at = end_of_statement(text, at - statement.size());
    } else {
      hide(result.python, begin, at, column == 0 ? "0" : "_()");
    }
  }
  return result;
}

} // namespace kernlint
