// The patterns of a `match` statement.
#include "analyzer/python/syntax/parser.h"

namespace kernlint::python {
namespace {

using namespace ast;

Pattern parse_pattern(Parser& parser);

/// Empty for `_`, which binds nothing.
std::string_view parse_capture(Parser& parser) {
  return parser.accept("_") ? "" : parser.identifier();
}

/// Patterns with commas between them. One that stands alone is itself, if `may_be_group`.
Pattern parse_sequence(Parser& parser, bool may_be_group) {
  Pattern sequence{.kind = Pattern::Kind::Sequence};
  while (starts_expression(parser)) {
    sequence.children.push_back(parse_pattern(parser));
    if (parser.accept(","))
      continue;
    if (may_be_group && sequence.children.size() == 1)
      return std::move(sequence.children.front());
    break;
  }
  return sequence;
}

Pattern finish_mapping(Parser& parser) {
  Pattern mapping{.kind = Pattern::Kind::Mapping};
  for (bool has_more = true; has_more && !parser.at("}"); has_more = parser.accept(",")) {
    if (parser.accept("**")) {
      mapping.children.push_back({.kind = Pattern::Kind::Star, .name = parse_capture(parser)});
      continue;
    }
    mapping.children.push_back({.kind = Pattern::Kind::Value, .value = parse_sum(parser)});
    parser.expect(":");
    mapping.children.push_back(parse_pattern(parser));
  }
  parser.expect("}");
  return mapping;
}

/// `a.b`, or `a.b(x, key=y)`.
Pattern parse_value_or_class(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  Pattern pattern{Pattern::Kind::Value, parser.expression(begin, Name{parser.variable()})};
  while (parser.accept("."))
    pattern.value = parser.expression(begin, Attribute{pattern.value, parser.identifier()});
  if (!parser.accept("("))
    return pattern;
  pattern.kind = Pattern::Kind::Class;
  for (bool has_more = true; has_more && !parser.at(")"); has_more = parser.accept(",")) {
    const std::string_view keyword = parser.next_is("=") ? parser.identifier() : "";
    if (!keyword.empty())
      parser.expect("=");
    pattern.children.push_back(parse_pattern(parser));
    pattern.children.back().keyword = keyword;
  }
  parser.expect(")");
  return pattern;
}

Pattern parse_alternative(Parser& parser) {
  if (parser.accept("*"))
    return {.kind = Pattern::Kind::Star, .name = parse_capture(parser)};
  if (parser.accept("{"))
    return finish_mapping(parser);
  if (const bool is_list = parser.accept("["); is_list || parser.accept("(")) {
    Pattern sequence = parse_sequence(parser, !is_list);
    parser.expect(is_list ? "]" : ")");
    return sequence;
  }
  if (!parser.is_identifier(parser.token()))
    return {.kind = Pattern::Kind::Value, .value = parse_sum(parser)};
  if (parser.next_is(".") || parser.next_is("("))
    return parse_value_or_class(parser);
  return {.name = parse_capture(parser)};
}

Pattern parse_pattern(Parser& parser) {
  Pattern pattern = parse_alternative(parser);
  if (parser.at("|"))
    pattern = {.kind = Pattern::Kind::Or, .children = {std::move(pattern)}};
  while (parser.accept("|"))
    pattern.children.push_back(parse_alternative(parser));
  if (parser.accept("as"))
    return {.name = parser.identifier(), .children = {std::move(pattern)}};
  return pattern;
}

} // namespace

Pattern parse_case_pattern(Parser& parser) {
  if (!starts_expression(parser))
    parser.fail();
  return parse_sequence(parser, /*may_be_group=*/true);
}

} // namespace kernlint::python
