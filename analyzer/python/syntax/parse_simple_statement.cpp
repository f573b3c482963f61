// The statements that have no block.
#include "analyzer/python/syntax/parser.h"

namespace kernlint::python {
namespace {

using namespace ast;
using Statement = decltype(Stmt::node);

/// An assignment of any kind, or a bare expression.
Statement parse_assignment(Parser& parser) {
  const Expr* first = parse_value(parser);
  const std::string_view word = parser.word();
  const auto op =
      word.ends_with('=') ? binary_operator(word.substr(0, word.size() - 1)) : std::nullopt;
  if (op || parser.at(":")) {
    if (first->as<Display>() || first->as<Starred>())
      parser.fail();
    checked_target(first);
    parser.advance();
    if (op)
      return AugmentedAssign{first, *op, parse_value(parser)};
    const Expr* annotation = parse_expression(parser);
    return Assign{{first}, parser.accept("=") ? parse_value(parser) : nullptr, annotation};
  }
  if (!parser.at("="))
    return ExprStatement{first};
  Assign assignment{.value = first};
  while (parser.accept("=")) {
    assignment.targets.push_back(checked_target(assignment.value));
    assignment.value = parse_value(parser);
  }
  return assignment;
}

std::string parse_dotted_name(Parser& parser) {
  std::string name(parser.identifier());
  while (parser.accept("."))
    (name += '.') += parser.identifier();
  return name;
}

std::vector<ImportedName> parse_imported_names(Parser& parser) {
  std::vector<ImportedName> names;
  do {
    const std::string_view first_part = parser.word();
    ImportedName& imported = names.emplace_back(ImportedName{parse_dotted_name(parser)});
    imported.alias = parser.accept("as") ? parser.identifier() : "";
    imported.variable = imported.alias.empty() ? first_part : imported.alias;
  } while (parser.accept(",") && !parser.at(")"));
  return names;
}

ImportFrom finish_import_from(Parser& parser) {
  ImportFrom result{};
  for (; parser.at(".") || parser.at("..."); parser.advance())
    result.level += static_cast<int>(parser.word().size());
  if (result.level == 0 || !parser.at("import"))
    result.module = parse_dotted_name(parser);
  parser.expect("import");
  if (parser.accept("*")) {
    result.names = {{.name = "*"}};
    return result;
  }
  const bool has_parentheses = parser.accept("(");
  result.names = parse_imported_names(parser);
  if (has_parentheses)
    parser.expect(")");
  return result;
}

Delete finish_delete(Parser& parser) {
  Delete result;
  do
    result.targets.push_back(checked_target(parse_primary(parser)));
  while (parser.accept(",") && starts_expression(parser));
  return result;
}

Declaration finish_declaration(Parser& parser, bool is_global) {
  Declaration result{is_global, {}};
  do
    result.names.push_back(parser.identifier());
  while (parser.accept(","));
  return result;
}

TypeAlias parse_type_alias(Parser& parser) {
  parser.expect("type");
  const std::string_view name = parser.identifier();
  skip_type_parameters(parser);
  parser.expect("=");
  return {name, parse_expression(parser)};
}

Statement parse_simple_statement(Parser& parser) {
  const auto expression_after = [&](std::string_view word) {
    return parser.accept(word) ? parse_expression(parser) : nullptr;
  };
  if (parser.accept("return"))
    return Return{starts_expression(parser) ? parse_value(parser) : nullptr};
  if (parser.accept("raise"))
    return starts_expression(parser) ? Raise{parse_expression(parser), expression_after("from")}
                                     : Raise{};
  if (parser.accept("assert"))
    return Assert{parse_expression(parser), expression_after(",")};
  if (parser.accept("import"))
    return Import{parse_imported_names(parser)};
  if (parser.accept("from"))
    return finish_import_from(parser);
  if (parser.accept("del"))
    return finish_delete(parser);
  if (parser.accept("pass"))
    return Pass{};
  if (parser.accept("break"))
    return Break{};
  if (parser.accept("continue"))
    return Continue{};
  if (const bool is_global = parser.accept("global"); is_global || parser.accept("nonlocal"))
    return finish_declaration(parser, is_global);
  if (parser.at("type") && parser.is_identifier(parser.rest()[1]))
    return parse_type_alias(parser);
  return parse_assignment(parser);
}

} // namespace

void parse_simple_statements(Parser& parser, Block& block) {
  do {
    const std::uint32_t begin = parser.offset();
    Statement node = parse_simple_statement(parser);
    block.push_back(parser.statement(parser.since(begin), std::move(node)));
  } while (parser.accept(";") && parser.kind() != Token::Kind::Newline);
  parser.expect_end_of_line();
}

void skip_type_parameters(Parser& parser) {
  const std::uint32_t depth = parser.token().depth;
  if (!parser.accept("["))
    return;
  while (parser.token().depth > depth)
    parser.advance();
  parser.expect("]");
}

} // namespace kernlint::python
