#include "analyzer/python/syntax/normalize.h"

#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using Kind = Token::Kind;

/// One token and its neighbours.
struct Cursor {
  std::string_view text;
  std::span<const Token> tokens;
  std::size_t index = 0;

  Token token(int offset = 0) const {
    const std::size_t at = index + static_cast<std::size_t>(offset);
    return at < tokens.size() ? tokens[at] : Token{Kind::Newline, 0, 0, 0};
  }
  Kind kind(int offset = 0) const { return token(offset).kind; }
  std::string_view word(int offset = 0) const {
    return kind(offset) == Kind::StringText ? "" : text_of(token(offset), text);
  }
  bool is_plain_name(int offset = 0) const {
    return kind(offset) == Kind::Name && !is_keyword(word(offset));
  }
  bool follows_operand() const {
    return is_plain_name(-1) || kind(-1) == Kind::Number || kind(-1) == Kind::StringEnd ||
           is_one_of(word(-1), ") ] } ...");
  }
};

/// A `*` that unpacks something other than a bare name.
bool is_troublesome_star(const Cursor& at) {
  if (at.word() != "*" || at.follows_operand() || at.kind(-1) == Kind::Newline)
    return false;
  if (at.kind(1) == Kind::Newline || is_one_of(at.word(1), ", ; :"))
    return false;
  return !at.is_plain_name(1) || !is_one_of(at.word(2), ", ) ] : =");
}

bool begins_match_statement(Cursor at) {
  if (at.kind(-1) != Kind::Newline)
    return false;
  while (at.kind(1) != Kind::Newline)
    ++at.index;
  return at.word() == ":";
}

bool is_soft_keyword_used_as_name(const Cursor& at) {
  const std::string_view word = at.word();
  return word == "print" || word == "exec" || (word == "type" && !at.is_plain_name(1)) ||
         (word == "match" && !begins_match_statement(at));
}

bool begins_type_parameters(const Cursor& at) {
  return at.word() == "[" && at.is_plain_name(-1) && is_one_of(at.word(-2), "def class type");
}

} // namespace

NormalizedSource normalize(std::string_view text, std::span<const Token> tokens) {
  NormalizedSource result{.text = std::string(text.size() + 1, ' ')};
  std::string& out = result.text;
  const auto fill = [&](Token token, char byte) {
    std::fill(out.begin() + token.begin, out.begin() + token.end, byte);
  };
  for (Cursor at{text, tokens}; at.index < tokens.size(); ++at.index) {
    const Token token = at.token();
    if (at.kind(-1) == Kind::Newline) {
      // The line break moves down to the indentation of the next statement.
      std::uint32_t start = token.begin;
      for (; start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t'); --start)
        out[start - 1] = text[start - 1];
      if (start > 0)
        out[start - 1] = '\n';
    }
    if (token.kind == Kind::Newline) {
      out[token.begin] = '\n';
    } else if (token.kind == Kind::StringText) {
      fill(token, '_');
    } else if (is_troublesome_star(at)) {
      result.starred.push_back(at.token(1).begin);
    } else if (begins_type_parameters(at)) {
      while (at.token(1).depth > token.depth)
        ++at.index;
      at.index += at.word(1) == "]" ? 1 : 0;
    } else if (at.word(1) == "[" && is_one_of(at.word(-1), ": -> |") && at.is_plain_name()) {
      fill(token, '0');
    } else {
      std::copy(text.begin() + token.begin, text.begin() + token.end, out.begin() + token.begin);
      if (token.kind == Kind::Name && is_soft_keyword_used_as_name(at))
        out[token.begin] = 'X';
    }
  }
  return result;
}

} // namespace kernlint::python
