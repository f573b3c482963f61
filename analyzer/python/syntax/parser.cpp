#include "analyzer/python/syntax/parser.h"

#include "analyzer/python/syntax/layout.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {

Parser::Parser(ast::Module& module) : module_(module), text_(module.file->text()) {
  for (const std::string_view words : {python_keywords, std::string_view("True False None")})
    for_each_word(words, [&](std::string_view word) { names_.add(word); });
  reserved_count_ = names_.size();
}

void Parser::start(std::span<const Token> tokens) {
  token_ = tokens.data();
  last_ = &tokens.back();
  word_ = word_of(*token_);
  columns_ = indentation(text_, token_->begin);
  is_done_ = false;
  depth_ = 0;
  subtrees_.clear();
}

bool Parser::is_identifier(const Token& token) const {
  return token.kind == Token::Kind::Name && names_.find(word_of(token)) >= reserved_count_;
}

void Parser::advance() {
  if (kind() == Token::Kind::Newline)
    fail();
  end_ = token_->end;
  word_ = word_of(*++token_);
}

void Parser::expect(std::string_view word) {
  if (!accept(word))
    fail();
}

void Parser::expect_end_of_line() {
  if (kind() != Token::Kind::Newline || is_done_)
    fail();
  is_done_ = token_ == last_;
  if (is_done_)
    return;
  word_ = word_of(*++token_);
  columns_ = indentation(text_, token_->begin);
}

std::string_view Parser::identifier() {
  if (!is_identifier(*token_))
    fail();
  const std::string_view name = word_;
  advance();
  return name;
}

std::string_view Parser::variable() {
  const std::uint32_t number = kind() == Token::Kind::Name ? names_.add(word_) : 0;
  if (number < reserved_count_)
    fail();
  advance();
  return names_[number];
}

const ast::Expr* Parser::nested(const ast::Expr* (*parse)(Parser&)) {
  if (++depth_ > max_nesting)
    throw NestingError{offset()};
  const ast::Expr* result = parse(*this);
  --depth_;
  return result;
}

void Parser::check_height(std::uint32_t begin) {
  std::uint32_t height = 0;
  for (; !subtrees_.empty() && subtrees_.back().begin >= begin; subtrees_.pop_back())
    height = std::max(height, subtrees_.back().height + 1);
  if (height > max_nesting)
    throw NestingError{begin};
  subtrees_.push_back({begin, height});
}

} // namespace kernlint::python
