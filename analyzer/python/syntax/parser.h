// A recursive-descent parser of one top-level statement. This is its position in the tokens, and
// the making of nodes. The grammar is in `parse_*.cpp`.
#pragma once

#include "analyzer/python/syntax/ast.h"
#include "analyzer/python/syntax/tokens.h"
#include "analyzer/support/name_table.h"

namespace kernlint::python {

/// Thrown at the first token that Python's grammar does not allow.
struct SyntaxError {
  std::uint32_t offset;
};

/// Thrown where an expression nests deeper than `max_nesting`.
struct NestingError {
  std::uint32_t offset;
};

class Parser {
public:
  explicit Parser(ast::Module& module);

  /// `tokens` end in a `Newline`, and `lay_out` has found no error in them.
  void start(std::span<const Token> tokens);

  const Token& token() const { return *token_; }
  Token::Kind kind() const { return token_->kind; }
  /// The text of the current token. It is empty at the end of a line and inside a string.
  std::string_view word() const { return word_; }
  /// The same for another token of the current line.
  std::string_view word_of(const Token& token) const {
    return token.kind == Token::Kind::StringText
               ? std::string_view()
               : std::string_view(text_.data() + token.begin, token.end - token.begin);
  }
  /// The tokens from the current one to the end of the statement.
  std::span<const Token> rest() const { return {token_, last_ + 1}; }
  bool at(std::string_view word) const { return word_ == word; }
  bool next_is(std::string_view word) const {
    return token_ != last_ && word_of(token_[1]) == word;
  }
  /// Whether the token is a name that is not reserved.
  bool is_identifier(const Token& token) const;
  /// Whether another line begins here, with this indentation.
  bool at_line(std::uint32_t columns) const { return !is_done_ && columns_ == columns; }
  /// The indentation of the current line.
  std::uint32_t columns() const { return columns_; }
  bool is_done() const { return is_done_; }

  void advance();
  bool accept(std::string_view word) { return at(word) && (advance(), true); }
  void expect(std::string_view word);
  void expect_end_of_line();
  /// Reads an identifier. The result points at it in the file.
  std::string_view identifier();
  /// Reads the name of a variable. Equal names have equal addresses.
  std::string_view variable();
  [[noreturn]] void fail() const { throw SyntaxError{token_->begin}; }

  /// Where the current token begins.
  std::uint32_t offset() const { return token_->begin; }
  /// From `begin` to the end of what has been read.
  Span since(std::uint32_t begin) const { return {module_.file, begin, end_}; }
  std::string_view text() const { return text_; }

  template <typename Node>
  const ast::Expr* expression(std::uint32_t begin, Node node) {
    check_height(begin);
    return &module_.expressions.emplace_back(ast::Expr{since(begin), std::move(node)});
  }
  template <typename Node>
  const ast::Stmt* statement(Span span, Node node) {
    return &module_.statements.emplace_back(ast::Stmt{span, std::move(node)});
  }
  const ast::Function* function(ast::Function function) {
    return &module_.functions.emplace_back(std::move(function));
  }

  /// Calls `parse` for a part that nests with no brackets, such as the operand of `-`.
  const ast::Expr* nested(const ast::Expr* (*parse)(Parser&));

private:
  /// An expression that is not yet part of another.
  struct Subtree {
    std::uint32_t begin;
    std::uint32_t height;
  };

  /// Takes the expressions that were made from `begin` on for the children of a new one.
  void check_height(std::uint32_t begin);

  ast::Module& module_;
  std::string_view text_;
  /// The reserved words come first.
  NameTable names_;
  std::uint32_t reserved_count_ = 0;
  const Token* token_ = nullptr;
  const Token* last_ = nullptr;
  std::string_view word_;
  std::uint32_t end_ = 0;
  std::uint32_t columns_ = 0;
  bool is_done_ = false;
  std::uint32_t depth_ = 0;
  std::vector<Subtree> subtrees_;
};

/// One expression, with no comma, star or `:=` outside brackets.
const ast::Expr* parse_expression(Parser& parser);
/// The same, or `name := value`.
const ast::Expr* parse_named_expression(Parser& parser);
/// The same, or `*value`.
const ast::Expr* parse_element(Parser& parser);
/// One element, a tuple with no parentheses, or a `yield`.
const ast::Expr* parse_value(Parser& parser);
/// What stands between `for` and `in`.
const ast::Expr* parse_loop_target(Parser& parser);
/// An expression with no `if` or `lambda` outside brackets.
const ast::Expr* parse_disjunction(Parser& parser);
/// Operands with `+`, `-` and the operators that bind more tightly.
const ast::Expr* parse_sum(Parser& parser);
/// An atom with its calls, subscripts and attributes.
const ast::Expr* parse_primary(Parser& parser);
/// From `(` to `)`.
void parse_arguments(Parser& parser, ast::Exprs& arguments, std::vector<ast::Keyword>& keywords);
/// Up to `closer`, which is `)` in a `def` and `:` in a lambda.
std::vector<ast::Parameter> parse_parameters(Parser& parser, std::string_view closer);
const ast::Expr* parse_number(Parser& parser);
/// With the strings that follow it.
const ast::Expr* parse_string(Parser& parser);
/// What stands between `case` and its guard or colon.
ast::Pattern parse_case_pattern(Parser& parser);
/// Adds a compound statement to `block`, or the simple ones of a line.
void parse_statement(Parser& parser, ast::Block& block);
/// Adds the simple statements that fill the rest of the line.
void parse_simple_statements(Parser& parser, ast::Block& block);
/// Passes over the `[T]` of `def f[T]`, if it is there.
void skip_type_parameters(Parser& parser);

bool starts_expression(const Parser& parser);
std::optional<ast::BinaryOp> binary_operator(std::string_view word);
/// Gives `target`, and fails unless it can be assigned to.
const ast::Expr* checked_target(const ast::Expr* target);

} // namespace kernlint::python
