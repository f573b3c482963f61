#include "analyzer/source/magics.h"

#include "analyzer/source/search.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace kernlint {
namespace {

using llvm::StringRef;

constexpr std::string_view python_cell_magics = "time timeit capture prun debug memit snakeviz";
constexpr std::string_view binding_magics = "run load pylab store aimport cython";
/// IPython takes these as magics even with no `%`.
constexpr std::string_view bare_magics =
    "autoreload cat cd conda config cp env history less ll load load_ext ls man matplotlib mamba "
    "micromamba mkdir more mv pip popd pushd pwd pylab reload_ext reset rm rmdir run set_env store "
    "time timeit uv who whos";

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
    rest = is_one_of(option, "-n -r -p -v") ? llvm::getToken(after).second : after;
  }
  return is_one_of(name, "time timeit") && !rest.starts_with("%") && !rest.starts_with("!") ? rest
                                                                                            : "";
}

/// Whether `rest`, after a name such as `cd`, makes a command of it and no statement of Python.
bool is_argument_of_command(StringRef rest) {
  const StringRef first = llvm::getToken(rest).first;
  const bool is_assignment =
      rest.ltrim().ltrim("+-*/%&|^@<>").starts_with("=") || first.find_first_of(":,;") == 0;
  return rest.starts_with(" ") && !first.empty() && !is_assignment &&
         first.find_first_of("([#") != 0 && !is_one_of(first, "if in is and or not");
}

/// Where the value of an assignment starts: after the first `=` outside brackets and strings.
std::size_t find_assigned_value(StringRef line) {
  int depth = 0;
  for (std::size_t at = 0; at < line.size() && line[at] != '#'; ++at) {
    const char letter = line[at];
    if (letter == '"' || letter == '\'')
      at = std::min(line.find(letter, at + 1), line.size());
    else if (letter == '=' && depth == 0)
      return line.find_first_not_of(' ', at + 1);
    depth += StringRef("([{").contains(letter) ? 1 : StringRef(")]}").contains(letter) ? -1 : 0;
  }
  return StringRef::npos;
}

/// Where a magic starts in a line that is not indented.
std::size_t find_magic(StringRef line) {
  const StringRef word = line.take_while(is_name_letter);
  const bool is_command =
      is_one_of(word, bare_magics) && is_argument_of_command(line.drop_front(word.size()));
  const bool is_help = line.rtrim().ends_with("?") && line.find_first_of("#'\"") == StringRef::npos;
  // A line that starts with `,`, `;` or `/` is a call without brackets.
  if (line.find_first_of("%!?,;/") == 0 || is_command || is_help)
    return 0;
  const std::size_t value = find_assigned_value(line);
  return line.substr(value).find_first_of("%!") == 0 ? value : StringRef::npos;
}

/// The length of the prompt that a line starts with, or 0. A continuation counts only after a first
/// prompt, since `...` is Python too.
std::size_t prompt_length(StringRef line, bool is_after_prompt) {
  static const llvm::Regex first("^ *(>>>|In \\[[0-9]+\\]:)( |$)");
  static const llvm::Regex continuation("^ *\\.\\.\\.:?( |$)");
  llvm::SmallVector<StringRef> parts;
  line = line.rtrim('\r');
  return first.match(line, &parts) || (is_after_prompt && continuation.match(line, &parts))
             ? parts[0].size()
             : 0;
}

/// IPython takes the prompts off a session that was pasted into a cell. They become indentation.
std::string without_prompts(StringRef cell) {
  std::string text = cell.str();
  if (prompt_length(cell.ltrim("\r\n").split('\n').first, false) == 0)
    return text;
  for (const StringRef line : llvm::split(cell, '\n')) {
    const std::size_t length = prompt_length(line, true);
    text.replace(static_cast<std::size_t>(line.data() - cell.data()), length, length, ' ');
  }
  return text;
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
  const std::string plain = without_prompts(cell);
  const StringRef text = plain;
  Magics result{.python = plain};
  if (const StringRef first = text.ltrim(); first.starts_with("%%")) {
    const StringRef name = first.drop_front(2).take_while(is_name_letter);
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
    result.defines_names |= is_one_of(magic.ltrim('%').take_while(is_name_letter), binding_magics);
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
