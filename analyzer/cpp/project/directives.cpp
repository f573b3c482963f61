#include "analyzer/cpp/project/directives.h"

#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::cpp {
namespace {

using Line = std::span<const Token>;

std::string_view word_of(Line line, std::size_t position) {
  return position < line.size() && line[position].kind == Token::Kind::Name ? line[position].text
                                                                            : "";
}

/// The macro that the first line tests and the second defines, if that test holds the whole file.
std::string_view guard_of(std::span<const Line> lines, Line tokens) {
  if (lines.size() < 3 || lines[0].begin() != tokens.begin() || lines.back().end() != tokens.end())
    return {};
  const std::string_view macro = word_of(lines[1], 1) == "define" ? word_of(lines[1], 2) : "";
  std::string test;
  for (const Token& token : lines[0].first(std::min<std::size_t>(lines[0].size(), 8)))
    test += is_one_of(token.text, "( )") ? "" : token.text;
  if (test != concat("#ifndef", macro) && test != concat("#if!defined", macro))
    return {};
  int depth = 0;
  for (const Line line : lines.first(lines.size() - 1)) {
    const std::string_view keyword = word_of(line, 1);
    depth += keyword.starts_with("if") ? 1 : keyword == "endif" ? -1 : 0;
    if (depth == 0 || (depth == 1 && keyword.starts_with("el")))
      return {};
  }
  return macro;
}

} // namespace

std::span<const Token> directive_at(std::span<const Token> tokens, std::size_t first) {
  std::size_t end = first + 1;
  while (end < tokens.size() && tokens[end].is_in_directive && !tokens[end].starts_directive)
    ++end;
  return tokens.subspan(first, end - first);
}

Directives read_directives(std::span<const Token> tokens) {
  std::vector<Line> lines;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].starts_directive)
      lines.push_back(directive_at(tokens, i));
  }
  Directives found{.guard = guard_of(lines, tokens)};
  found.is_guarded = !found.guard.empty();
  // Where the start of the file ends, which has only the guard and includes.
  auto start = tokens.begin();
  for (std::size_t number = 0; number < lines.size(); ++number) {
    const Line line = lines[number];
    const std::string_view keyword = word_of(line, 1);
    const bool is_leading = line.begin() == start;
    const bool is_once = is_leading && keyword == "pragma" && word_of(line, 2) == "once";
    if (line.size() > 1 && line[1].kind >= Token::Kind::QuotedInclude) {
      found.includes.push_back(line[1]);
      found.leading += is_leading ? 1 : 0;
      start = is_leading ? line.end() : start;
    } else if (is_once || (!found.guard.empty() && number < 2)) {
      found.is_guarded = true;
      start = is_leading ? line.end() : start;
    } else if (is_one_of(keyword, "define undef")) {
      found.defined.push_back(word_of(line, 2));
    } else if (keyword.starts_with("if") || keyword.starts_with("elif")) {
      for (const Token& token : line.subspan(2)) {
        if (token.kind == Token::Kind::Name && token.text != "defined")
          found.tested.push_back(token.text);
      }
    }
  }
  return found;
}

} // namespace kernlint::cpp
