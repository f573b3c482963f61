// Operators, from the loosest to the tightest, and lists of expressions.
#include "analyzer/python/syntax/parser.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

using namespace ast;

enum Precedence : std::uint8_t { NoOperator, BitOr, BitXor, BitAnd, Shift, Sum, Product };

Precedence precedence_of(std::optional<BinaryOp> op) {
  switch (op.value_or(BinaryOp::Power)) {
  case BinaryOp::Power: return NoOperator;
  case BinaryOp::BitOr: return BitOr;
  case BinaryOp::BitXor: return BitXor;
  case BinaryOp::BitAnd: return BitAnd;
  case BinaryOp::ShiftLeft:
  case BinaryOp::ShiftRight: return Shift;
  case BinaryOp::Add:
  case BinaryOp::Subtract: return Sum;
  default: return Product;
  }
}

/// The signs, `await` and `**`.
const Expr* parse_factor(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  if (parser.at("+") || parser.at("-") || parser.at("~")) {
    const UnaryOp op = parser.at("+")   ? UnaryOp::Plus
                       : parser.at("-") ? UnaryOp::Minus
                                        : UnaryOp::Invert;
    parser.advance();
    return parser.expression(begin, Unary{op, parser.nested(parse_factor)});
  }
  const Expr* base = parser.accept("await") ? parser.expression(begin, Await{parse_primary(parser)})
                                            : parse_primary(parser);
  if (!parser.accept("**"))
    return base;
  const Expr* exponent = parser.nested(parse_factor);
  return parser.expression(
      begin, Arithmetic{base, {{BinaryOp::Power, exponent, parser.since(begin).end}}});
}

/// Operands with the operators whose precedence is `loosest` or higher.
const Expr* parse_arithmetic(Parser& parser, int loosest) {
  const std::uint32_t begin = parser.offset();
  const Expr* result = parse_factor(parser);
  std::optional<BinaryOp> op = binary_operator(parser.word());
  while (precedence_of(op) >= loosest) {
    Arithmetic chain{result, {}};
    for (const Precedence level = precedence_of(op); precedence_of(op) == level;
         op = binary_operator(parser.word())) {
      parser.advance();
      const Expr* operand = parse_arithmetic(parser, level + 1);
      chain.steps.push_back({*op, operand, parser.since(begin).end});
    }
    result = parser.expression(begin, std::move(chain));
  }
  return result;
}

std::optional<CompareOp> accept_comparison(Parser& parser) {
  if (parser.kind() == Token::Kind::Name) {
    if (parser.accept("is"))
      return parser.accept("not") ? CompareOp::IsNot : CompareOp::Is;
    const bool is_negated = parser.at("not") && parser.next_is("in") && parser.accept("not");
    if (parser.accept("in"))
      return is_negated ? CompareOp::NotIn : CompareOp::In;
    return std::nullopt;
  }
  return parser.accept("==")   ? CompareOp::Equal
         : parser.accept("!=") ? CompareOp::NotEqual
         : parser.accept("<")  ? CompareOp::Less
         : parser.accept("<=") ? CompareOp::LessEqual
         : parser.accept(">")  ? CompareOp::Greater
         : parser.accept(">=") ? CompareOp::GreaterEqual
                               : std::optional<CompareOp>();
}

/// `not`, and the comparisons.
const Expr* parse_comparison(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  if (parser.accept("not"))
    return parser.expression(begin, Unary{UnaryOp::Not, parser.nested(parse_comparison)});
  Comparison chain{parse_arithmetic(parser, BitOr), {}};
  while (const std::optional<CompareOp> op = accept_comparison(parser))
    chain.steps.push_back({*op, parse_arithmetic(parser, BitOr)});
  return chain.steps.empty() ? chain.first : parser.expression(begin, std::move(chain));
}

template <bool is_and>
const Expr* parse_logical(Parser& parser) {
  constexpr std::string_view word = is_and ? "and" : "or";
  constexpr auto parse_operand = is_and ? parse_comparison : parse_logical<true>;
  const std::uint32_t begin = parser.offset();
  const Expr* first = parse_operand(parser);
  if (!parser.at(word))
    return first;
  Logical chain{is_and, {first}};
  while (parser.accept(word))
    chain.operands.push_back(parse_operand(parser));
  return parser.expression(begin, std::move(chain));
}

const Expr* parse_lambda(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  parser.expect("lambda");
  Function function{.name = "<lambda>", .is_lambda = true};
  function.parameters = parse_parameters(parser, ":");
  function.name_span = parser.since(begin);
  parser.expect(":");
  const Expr* body = parse_expression(parser);
  function.span = parser.since(begin);
  function.body = {parser.statement(body->span, Return{body})};
  return parser.expression(begin, Lambda{parser.function(std::move(function))});
}

/// One item, or a tuple of them if there is a comma.
const Expr* parse_bare_tuple(Parser& parser, const Expr* (*parse_item)(Parser&)) {
  const std::uint32_t begin = parser.offset();
  const Expr* first = parse_item(parser);
  if (!parser.at(","))
    return first;
  Display tuple{Collection::Tuple, {first}};
  while (parser.accept(",") && starts_expression(parser))
    tuple.items.push_back(parse_item(parser));
  return parser.expression(begin, std::move(tuple));
}

} // namespace

const Expr* parse_disjunction(Parser& parser) { return parse_logical<false>(parser); }

const Expr* parse_expression(Parser& parser) {
  if (parser.at("lambda"))
    return parser.nested(parse_lambda);
  const std::uint32_t begin = parser.offset();
  const Expr* then = parse_disjunction(parser);
  if (!parser.accept("if"))
    return then;
  const Expr* test = parse_disjunction(parser);
  parser.expect("else");
  return parser.expression(begin, Conditional{test, then, parser.nested(parse_expression)});
}

const Expr* parse_named_expression(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  const Expr* target = parse_expression(parser);
  if (!target->as<Name>() || !parser.accept(":="))
    return target;
  return parser.expression(begin, Walrus{target, parse_expression(parser)});
}

const Expr* parse_element(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  return parser.accept("*") ? parser.expression(begin, Starred{parse_expression(parser)})
                            : parse_named_expression(parser);
}

const Expr* parse_value(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  if (!parser.accept("yield"))
    return parse_bare_tuple(parser, parse_element);
  if (parser.accept("from"))
    return parser.expression(begin, Yield{parse_expression(parser), true});
  const Expr* value = starts_expression(parser) ? parse_bare_tuple(parser, parse_element) : nullptr;
  return parser.expression(begin, Yield{value, false});
}

const Expr* parse_loop_target(Parser& parser) {
  return checked_target(parse_bare_tuple(parser, [](Parser& inner) {
    const std::uint32_t begin = inner.offset();
    return inner.accept("*") ? inner.expression(begin, Starred{parse_primary(inner)})
                             : parse_primary(inner);
  }));
}

const Expr* parse_sum(Parser& parser) { return parse_arithmetic(parser, Sum); }

std::vector<Parameter> parse_parameters(Parser& parser, std::string_view closer) {
  using Kind = Parameter::Kind;
  std::vector<Parameter> parameters;
  Kind kind = Kind::Ordinary;
  for (bool has_more = true; has_more && !parser.at(closer); has_more = parser.accept(",")) {
    if (parser.accept("/")) {
      for (Parameter& earlier : parameters)
        earlier.kind = Kind::PositionalOnly;
      continue;
    }
    Parameter parameter{.kind = parser.accept("*")    ? Kind::Star
                                : parser.accept("**") ? Kind::DoubleStar
                                                      : kind};
    kind = parameter.is_variadic() ? Kind::KeywordOnly : kind;
    if (parameter.kind == Kind::Star && parser.at(","))
      continue;
    const std::uint32_t begin = parser.offset();
    parameter.name = parser.variable();
    parameter.span = parser.since(begin);
    if (closer != ":" && parser.accept(":"))
      parameter.annotation = parse_element(parser);
    if (parser.accept("="))
      parameter.default_value = parse_expression(parser);
    parameters.push_back(parameter);
  }
  return parameters;
}

bool starts_expression(const Parser& parser) {
  switch (parser.kind()) {
  case Token::Kind::Number:
  case Token::Kind::StringStart: return true;
  case Token::Kind::Name:
    return parser.is_identifier(parser.token()) ||
           is_one_of(parser.word(), "None True False not lambda await");
  case Token::Kind::Punctuation: return is_one_of(parser.word(), "( [ { - + ~ * ...");
  default: return false;
  }
}

std::optional<BinaryOp> binary_operator(std::string_view word) {
  if (word.size() == 2) {
    return word == "//"   ? BinaryOp::FloorDivide
           : word == "**" ? BinaryOp::Power
           : word == "<<" ? BinaryOp::ShiftLeft
           : word == ">>" ? BinaryOp::ShiftRight
                          : std::optional<BinaryOp>();
  }
  switch (word.size() == 1 ? word[0] : '\0') {
  case '+': return BinaryOp::Add;
  case '-': return BinaryOp::Subtract;
  case '*': return BinaryOp::Multiply;
  case '@': return BinaryOp::MatMul;
  case '/': return BinaryOp::Divide;
  case '%': return BinaryOp::Modulo;
  case '&': return BinaryOp::BitAnd;
  case '|': return BinaryOp::BitOr;
  case '^': return BinaryOp::BitXor;
  default: return std::nullopt;
  }
}

const Expr* checked_target(const Expr* target) {
  if (const auto* starred = target->as<Starred>()) {
    checked_target(starred->value);
  } else if (const auto* several = target->as<Display>();
             several && several->kind != Collection::Set) {
    for (const Expr* item : several->items)
      checked_target(item);
  } else if (!target->as<Name>() && !target->as<Attribute>() && !target->as<Subscript>()) {
    throw SyntaxError{target->span.begin};
  }
  return target;
}

} // namespace kernlint::python
