#include "analyzer/cpp/project/unparsed.h"

#include "analyzer/cpp/project/directives.h"
#include "analyzer/source/search.h"

namespace kernlint::cpp {
namespace {

using Kind = Unparsed::Kind;

std::set<std::string_view> names_in(std::span<const Token> tokens) {
  std::set<std::string_view> names;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::Name)
      names.insert(token.text);
  }
  return names;
}

/// Adds each `#keyword` among `tokens`, which lie in the file of that number.
void add_directives(const Unit& unit, std::uint32_t file, std::span<const Token> tokens,
                    std::string_view keyword, Kind kind, std::vector<Unparsed>& found) {
  const auto span = [&](std::size_t i) { return span_of(*unit.sources[file], tokens[i].text); };
  for (std::size_t first = 0; first + 1 < tokens.size(); ++first) {
    if (!tokens[first].starts_directive || tokens[first + 1].text != keyword)
      continue;
    const std::size_t end = first + directive_at(tokens, first).size();
    found.push_back({kind,
                     {file, span(first).begin, span(end - 1).end},
                     names_in(tokens.subspan(first, end - first))});
  }
}

} // namespace

std::vector<Unparsed> find_unparsed(const Unit& unit, Pragmas& pragmas) {
  std::vector<Unparsed> found;
  for (const Node& node : unit.nodes) {
    if (node.kind == Node::Kind::Lost)
      found.push_back({Kind::Lost, node.range, names_in(tokenize(unit.span(node).text()))});
  }
  for (const Range range : unit.inactive) {
    const std::vector<Token> tokens = tokenize(unit.span(range).text());
    const auto is_header = [](const Token& token) {
      return token.kind == Token::Kind::QuotedInclude || token.kind == Token::Kind::AngledInclude;
    };
    found.push_back(
        {Kind::Inactive, range, names_in(tokens), std::ranges::any_of(tokens, is_header)});
    add_directives(unit, range.file, tokens, "define", Kind::InactiveMacro, found);
  }
  for (std::uint32_t file = 1; file < unit.sources.size(); ++file) {
    const SourceFile* source = unit.sources[file];
    const auto find = [&] {
      std::vector<Unparsed> own;
      if (source && contains_text(source->text(), "pragma"))
        add_directives(unit, file, tokenize(source->text()), "pragma", Kind::Pragma, own);
      return own;
    };
    for (const Unparsed& pragma : pragmas.get(source, find))
      found.emplace_back(pragma).range.file = file;
  }
  return found;
}

} // namespace kernlint::cpp
