#include "analyzer/python/syntax/layout.h"

#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

/// Moves the stack of open blocks to a new line. False if Python would refuse its indentation.
bool indent_to(std::vector<std::uint32_t>& blocks, std::uint32_t columns, bool opens_block) {
  if (columns > blocks.back()) {
    blocks.push_back(columns);
    return opens_block;
  }
  while (columns < blocks.back())
    blocks.pop_back();
  return !opens_block && columns == blocks.back();
}

} // namespace

std::uint32_t indentation(std::string_view text, std::uint32_t first_token) {
  std::uint32_t start = first_token;
  while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t'))
    --start;
  std::uint32_t columns = 0;
  for (const char byte : text.substr(start, first_token - start))
    columns += byte == '\t' ? 8 - (columns % 8) : 1;
  return columns;
}

Layout lay_out(std::string_view text, std::span<const Token> tokens) {
  Layout layout;
  const auto fail = [&](std::uint32_t offset) {
    if (!layout.statements.back().error)
      layout.statements.back().error = offset;
  };
  std::vector<std::uint32_t> blocks{0};
  std::optional<std::uint32_t> colon;
  bool decorated = false;
  for (auto token = tokens.begin(); token != tokens.end();) {
    const std::string_view first = text_of(*token, text);
    const std::uint32_t columns = indentation(text, token->begin);
    if (layout.statements.empty())
      layout.statements.push_back({.tokens = {token, token}});
    if (!indent_to(blocks, columns, colon.has_value()))
      fail(colon.value_or(token->begin));
    if (columns == 0 && token != tokens.begin() && !decorated &&
        !is_one_of(first, "elif else except finally"))
      layout.statements.push_back({.tokens = {token, token}});
    decorated = first == "@";

    for (; token->kind != Token::Kind::Newline; ++token) {
      if (token->kind == Token::Kind::Unclosed)
        fail(token->begin);
      const bool nests = token->kind == Token::Kind::Punctuation;
      if (nests && token->depth + blocks.size() - 1 > max_nesting && !layout.too_deep)
        layout.too_deep = token->begin;
    }
    const Token& last = *std::prev(token++);
    colon = text_of(last, text) == ":" ? std::optional(last.begin) : std::nullopt;
    layout.statements.back().tokens = {layout.statements.back().tokens.begin(), token};
  }
  if (colon)
    fail(*colon);
  return layout;
}

} // namespace kernlint::python
