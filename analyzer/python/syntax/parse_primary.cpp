// Names, constants and what stands in brackets: displays, comprehensions, calls and subscripts.
#include "analyzer/python/syntax/parser.h"

namespace kernlint::python {
namespace {

using namespace ast;

bool at_comprehension(const Parser& parser) { return parser.at("for") || parser.at("async"); }

/// Reads the clauses, from the first `for` to `closer`, into `result`.
const Expr* finish_comprehension(Parser& parser, std::uint32_t begin, Comprehension result,
                                 std::string_view closer) {
  while (at_comprehension(parser)) {
    parser.accept("async");
    parser.expect("for");
    Comprehension::Clause clause{.target = parse_loop_target(parser)};
    parser.expect("in");
    clause.iterable = parse_disjunction(parser);
    while (parser.accept("if"))
      clause.conditions.push_back(parse_disjunction(parser));
    result.clauses.push_back(std::move(clause));
  }
  parser.expect(closer);
  return parser.expression(begin, std::move(result));
}

/// The rest of a display or comprehension, after its first element.
const Expr* finish_collection(Parser& parser, std::uint32_t begin, Collection kind,
                              const Expr* first, std::string_view closer) {
  if (at_comprehension(parser)) {
    const Collection made = kind == Collection::Tuple ? Collection::Generator : kind;
    return finish_comprehension(parser, begin, {.kind = made, .element = first}, closer);
  }
  Display display{kind, {first}};
  while (parser.accept(",") && !parser.at(closer))
    display.items.push_back(parse_element(parser));
  parser.expect(closer);
  return parser.expression(begin, std::move(display));
}

const Expr* finish_parentheses(Parser& parser, std::uint32_t begin) {
  if (parser.accept(")"))
    return parser.expression(begin, Display{Collection::Tuple, {}});
  const Expr* first = parser.at("yield") ? parse_value(parser) : parse_element(parser);
  if (parser.at(")") && first->as<Starred>())
    parser.fail();
  return parser.accept(")") ? first
                            : finish_collection(parser, begin, Collection::Tuple, first, ")");
}

const Expr* finish_list(Parser& parser, std::uint32_t begin) {
  if (parser.accept("]"))
    return parser.expression(begin, Display{Collection::List, {}});
  return finish_collection(parser, begin, Collection::List, parse_element(parser), "]");
}

const Expr* finish_braces(Parser& parser, std::uint32_t begin) {
  DictDisplay dict;
  for (bool has_more = true; has_more && !parser.at("}"); has_more = parser.accept(",")) {
    const Expr* key = parser.accept("**") ? nullptr : parse_element(parser);
    if (key && dict.items.empty() && !parser.at(":"))
      return finish_collection(parser, begin, Collection::Set, key, "}");
    if (key && (key->as<Starred>() || !parser.accept(":")))
      parser.fail();
    const Expr* value = parse_expression(parser);
    if (key && dict.items.empty() && at_comprehension(parser))
      return finish_comprehension(parser, begin, {Collection::Dict, key, value}, "}");
    dict.items.push_back({key, value});
  }
  parser.expect("}");
  return parser.expression(begin, std::move(dict));
}

const Expr* parse_atom(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  if (parser.kind() == Token::Kind::Number)
    return parse_number(parser);
  if (parser.kind() == Token::Kind::StringStart)
    return parse_string(parser);
  if (parser.accept("("))
    return finish_parentheses(parser, begin);
  if (parser.accept("["))
    return finish_list(parser, begin);
  if (parser.accept("{"))
    return finish_braces(parser, begin);
  if (parser.accept("..."))
    return parser.expression(begin, EllipsisLiteral{});
  if (parser.accept("None"))
    return parser.expression(begin, NoneLiteral{});
  if (const bool is_true = parser.accept("True"); is_true || parser.accept("False"))
    return parser.expression(begin, BoolLiteral{is_true});
  return parser.expression(begin, Name{parser.variable()});
}

const Expr* parse_slice_or_element(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  const Expr* start = parser.at(":") ? nullptr : parse_element(parser);
  if ((start && start->as<Starred>()) || !parser.accept(":"))
    return start;
  const auto parse_bound = [&] {
    return starts_expression(parser) ? parse_expression(parser) : nullptr;
  };
  const Expr* stop = parse_bound();
  return parser.expression(begin, Slice{start, stop, parser.accept(":") ? parse_bound() : nullptr});
}

/// `x[*a]` has a tuple for its index, though it has no comma.
const Expr* parse_index(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  const Expr* first = parse_slice_or_element(parser);
  if (!parser.at(",") && !first->as<Starred>())
    return first;
  Display tuple{Collection::Tuple, {first}};
  while (parser.accept(",") && !parser.at("]"))
    tuple.items.push_back(parse_slice_or_element(parser));
  return parser.expression(begin, std::move(tuple));
}

} // namespace

void parse_arguments(Parser& parser, Exprs& arguments, std::vector<Keyword>& keywords) {
  const std::uint32_t opening = parser.offset();
  parser.expect("(");
  for (bool has_more = true; has_more && !parser.at(")"); has_more = parser.accept(",")) {
    const std::uint32_t begin = parser.offset();
    if (parser.at("**") || (parser.kind() == Token::Kind::Name && parser.next_is("="))) {
      const std::string_view name = parser.at("**") ? "" : parser.identifier();
      parser.advance();
      const Expr* value = parse_expression(parser);
      keywords.push_back({name, value, parser.since(begin)});
      continue;
    }
    const Expr* argument = parse_element(parser);
    // A generator that is the only argument shares the call's parentheses.
    if (at_comprehension(parser) && arguments.empty() && keywords.empty())
      return arguments.push_back(
          finish_collection(parser, opening, Collection::Tuple, argument, ")"));
    arguments.push_back(argument);
  }
  parser.expect(")");
}

const Expr* parse_primary(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  const Expr* result = parse_atom(parser);
  while (true) {
    if (parser.accept(".")) {
      result = parser.expression(begin, Attribute{result, parser.identifier()});
    } else if (parser.at("(")) {
      Call call{.callee = result};
      parse_arguments(parser, call.arguments, call.keywords);
      result = parser.expression(begin, std::move(call));
    } else if (parser.accept("[")) {
      const Expr* index = parse_index(parser);
      parser.expect("]");
      result = parser.expression(begin, Subscript{result, index});
    } else {
      return result;
    }
  }
}

} // namespace kernlint::python
