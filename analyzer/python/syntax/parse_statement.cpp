// The statements that have blocks.
#include "analyzer/python/syntax/parser.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using namespace ast;
using Statement = decltype(Stmt::node);

/// From the colon on.
Block parse_block(Parser& parser) {
  parser.expect(":");
  Block block;
  if (parser.kind() != Token::Kind::Newline) {
    parse_simple_statements(parser, block);
    return block;
  }
  parser.expect_end_of_line();
  for (const std::uint32_t columns = parser.columns(); parser.at_line(columns);)
    parse_statement(parser, block);
  return block;
}

/// Takes the keyword of a further clause of the statement that is indented by `columns`.
bool accept_clause(Parser& parser, std::uint32_t columns, std::string_view keyword) {
  return parser.at_line(columns) && parser.accept(keyword);
}

Block parse_else(Parser& parser, std::uint32_t columns) {
  return accept_clause(parser, columns, "else") ? parse_block(parser) : Block();
}

If finish_if(Parser& parser, std::uint32_t columns) {
  If result;
  do
    result.arms.push_back({parse_named_expression(parser), parse_block(parser)});
  while (accept_clause(parser, columns, "elif"));
  result.otherwise = parse_else(parser, columns);
  return result;
}

For finish_for(Parser& parser, std::uint32_t columns) {
  const Expr* target = parse_loop_target(parser);
  parser.expect("in");
  return {target, parse_value(parser), parse_block(parser), parse_else(parser, columns)};
}

Try finish_try(Parser& parser, std::uint32_t columns) {
  const std::uint32_t colon = parser.offset();
  Try result{.body = parse_block(parser)};
  while (accept_clause(parser, columns, "except")) {
    parser.accept("*");
    result.handlers.push_back({parser.at(":") ? nullptr : parse_value(parser),
                               parser.accept("as") ? parser.identifier() : "",
                               parse_block(parser)});
  }
  result.otherwise = parse_else(parser, columns);
  if (accept_clause(parser, columns, "finally"))
    result.finally = parse_block(parser);
  if (result.handlers.empty() && result.finally.empty())
    throw SyntaxError{colon};
  return result;
}

/// Tells `with (a, b as c):` from `with (a).b:` and `with (a := b):`.
bool at_parenthesized_items(const Parser& parser) {
  if (!parser.at("(") || parser.next_is(")"))
    return false;
  const std::span<const Token> tokens = parser.rest().subspan(1);
  const auto stop = std::ranges::find_if(tokens, [&](const Token& token) {
    return token.depth == 0 ||
           (token.depth == 1 && is_one_of(parser.word_of(token), "for yield :="));
  });
  return parser.word_of(*stop) == ")" && parser.word_of(stop[1]) == ":";
}

With finish_with(Parser& parser) {
  const bool has_parentheses = at_parenthesized_items(parser) && parser.accept("(");
  With result;
  do {
    result.items.push_back({parse_expression(parser),
                            parser.accept("as") ? checked_target(parse_primary(parser)) : nullptr});
  } while (parser.accept(",") && !parser.at(")"));
  if (has_parentheses)
    parser.expect(")");
  result.body = parse_block(parser);
  return result;
}

/// `match` is also a name, but no other statement that begins with a name ends in a colon.
bool at_match(const Parser& parser) {
  if (!parser.at("match"))
    return false;
  const auto end = std::ranges::find(parser.rest(), Token::Kind::Newline, &Token::kind);
  return parser.word_of(end[-1]) == ":";
}

Match parse_match(Parser& parser) {
  parser.expect("match");
  Match result{parse_value(parser), {}};
  parser.expect(":");
  parser.expect_end_of_line();
  for (const std::uint32_t columns = parser.columns(); parser.at_line(columns);) {
    parser.expect("case");
    result.cases.push_back({parse_case_pattern(parser),
                            parser.accept("if") ? parse_named_expression(parser) : nullptr,
                            parse_block(parser)});
  }
  return result;
}

ClassDef finish_class(Parser& parser, Exprs decorators) {
  ClassDef result{.name = parser.identifier(), .decorators = std::move(decorators)};
  skip_type_parameters(parser);
  if (parser.at("("))
    parse_arguments(parser, result.bases, result.keywords);
  result.body = parse_block(parser);
  return result;
}

FunctionDef parse_function(Parser& parser, Exprs decorators) {
  const std::uint32_t begin = parser.offset();
  Function function{.decorators = std::move(decorators), .is_async = parser.accept("async")};
  parser.expect("def");
  const std::uint32_t name = parser.offset();
  function.name = parser.identifier();
  function.name_span = parser.since(name);
  skip_type_parameters(parser);
  parser.expect("(");
  function.parameters = parse_parameters(parser, ")");
  parser.expect(")");
  function.returns = parser.accept("->") ? parse_expression(parser) : nullptr;
  function.body = parse_block(parser);
  function.span = parser.since(begin);
  return {parser.function(std::move(function))};
}

Statement parse_definition(Parser& parser) {
  const std::uint32_t columns = parser.columns();
  Exprs decorators;
  while (parser.accept("@")) {
    decorators.push_back(parse_named_expression(parser));
    parser.expect_end_of_line();
    if (!parser.at_line(columns))
      parser.fail();
  }
  if (parser.accept("class"))
    return finish_class(parser, std::move(decorators));
  return parse_function(parser, std::move(decorators));
}

/// Empty if the line begins with a simple statement.
std::optional<Statement> parse_compound_statement(Parser& parser) {
  const std::uint32_t columns = parser.columns();
  if (parser.at("async") && (parser.next_is("for") || parser.next_is("with")))
    parser.advance();
  if (parser.at("@") || parser.at("def") || parser.at("class") || parser.at("async"))
    return parse_definition(parser);
  if (parser.accept("if"))
    return finish_if(parser, columns);
  if (parser.accept("for"))
    return finish_for(parser, columns);
  if (parser.accept("while"))
    return While{parse_named_expression(parser), parse_block(parser), parse_else(parser, columns)};
  if (parser.accept("try"))
    return finish_try(parser, columns);
  if (parser.accept("with"))
    return finish_with(parser);
  if (at_match(parser))
    return parse_match(parser);
  return std::nullopt;
}

} // namespace

void parse_statement(Parser& parser, Block& block) {
  const std::uint32_t begin = parser.offset();
  if (std::optional<Statement> node = parse_compound_statement(parser))
    block.push_back(parser.statement(parser.since(begin), std::move(*node)));
  else
    parse_simple_statements(parser, block);
}

} // namespace kernlint::python
