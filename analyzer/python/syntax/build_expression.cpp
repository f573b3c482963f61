#include "analyzer/python/syntax/builder.h"
#include "analyzer/support/text.h"

#include <algorithm>
#include <unordered_map>

namespace kernlint::python {
namespace {

using namespace ast;

bool has_comma(std::span<const Node> parts) {
  return std::any_of(parts.begin(), parts.end(), [](Node part) { return part.type() == ","; });
}

const Expr* name(Builder& builder, Node node) {
  return builder.expression(builder.span(node), Name{builder.identifier(node)});
}

template <auto literal>
const Expr* constant(Builder& builder, Node node) {
  return builder.expression(builder.span(node), literal);
}

const Expr* inner(Builder& builder, Node node) {
  return build_expression(builder, node.first_named());
}

const Expr* attribute(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  return builder.expression(builder.span(node), Attribute{build_expression(builder, parts.front()),
                                                          builder.text(parts.back())});
}

/// `x[*a]` has a tuple for its index, though it has no comma.
const Expr* build_index(Builder& builder, std::span<const Node> parts) {
  const Expr* index = build_elements(builder, parts);
  return index->as<Starred>() ? builder.expression(index->span, Display{Collection::Tuple, {index}})
                              : index;
}

const Expr* subscript(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  const Expr* object = build_expression(builder, parts.front());
  const Expr* index = build_index(builder, std::span(parts).subspan(2, parts.size() - 3));
  return builder.expression(builder.span(node), Subscript{object, index});
}

const Expr* slice(Builder& builder, Node node) {
  Exprs bounds(1);
  for (const Node part : node.children()) {
    if (part.is_named())
      bounds.back() = build_expression(builder, part);
    else
      bounds.emplace_back();
  }
  bounds.resize(3);
  return builder.expression(builder.span(node), Slice{bounds[0], bounds[1], bounds[2]});
}

const Expr* call(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  Call result{.callee = build_expression(builder, parts.front())};
  if (parts.back().type() == "argument_list")
    build_arguments(builder, parts.back(), result.arguments, result.keywords);
  else
    result.arguments.push_back(build_expression(builder, parts.back()));
  return builder.expression(builder.span(node), std::move(result));
}

const Expr* starred(Builder& builder, Node node) {
  return builder.expression(builder.span(node), Starred{inner(builder, node)});
}

template <Collection kind>
const Expr* display(Builder& builder, Node node) {
  Display result{kind, {}};
  for (const Node item : node.named_children())
    result.items.push_back(build_element(builder, item));
  return builder.expression(builder.span(node), std::move(result));
}

const Expr* bare_tuple(Builder& builder, Node node) {
  return build_elements(builder, node.children());
}

/// `(a, b)` or just `(a)`, as the target of an assignment.
const Expr* parenthesized_target(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  return parts.size() == 3 ? inner(builder, node) : display<Collection::Tuple>(builder, node);
}

const Expr* dictionary(Builder& builder, Node node) {
  DictDisplay result;
  for (const Node item : node.named_children()) {
    const std::vector<Node> parts = item.named_children();
    const Expr* key = parts.size() == 2 ? build_expression(builder, parts.front()) : nullptr;
    result.items.push_back({key, build_expression(builder, parts.back())});
  }
  return builder.expression(builder.span(node), std::move(result));
}

template <Collection kind>
const Expr* comprehension(Builder& builder, Node node) {
  Comprehension result{.kind = kind};
  for (const Node part : node.named_children()) {
    if (part.type() == "for_in_clause") {
      result.clauses.push_back({build_expression(builder, part.field("left")),
                                build_expression(builder, part.field("right")),
                                {}});
    } else if (part.type() == "if_clause") {
      result.clauses.back().conditions.push_back(inner(builder, part));
    } else if (kind == Collection::Dict) {
      result.key = build_expression(builder, part.field("key"));
      result.element = build_expression(builder, part.field("value"));
    } else {
      result.element = build_element(builder, part);
    }
  }
  return builder.expression(builder.span(node), std::move(result));
}

const Expr* walrus(Builder& builder, Node node) {
  return builder.expression(
      builder.span(node),
      Walrus{inner(builder, node), build_expression(builder, node.field("value"))});
}

const Expr* conditional(Builder& builder, Node node) {
  const std::vector<Node> parts = node.named_children();
  // tree-sitter reads `x := a if b else c` as `(x := a) if b else c`.
  const bool in_walrus = parts[0].type() == "named_expression";
  const Node first = in_walrus ? parts[0].field("value") : parts[0];
  const Expr* then = build_expression(builder, first);
  const Expr* test = build_expression(builder, parts[1]);
  const Expr* otherwise = build_expression(builder, parts[2]);
  const bool aliased = parts[2].type() == "as_pattern";
  const Span span{builder.module.file, first.begin(),
                  aliased ? parts[2].first_named().end() : node.end()};
  const Expr* result = builder.expression(span, Conditional{test, then, otherwise});
  if (!in_walrus)
    return result;
  return builder.expression(builder.span(node), Walrus{inner(builder, parts[0]), result});
}

const Expr* lambda(Builder& builder, Node node) {
  const Node parameters = node.field("parameters");
  Function function{.name = "<lambda>", .span = builder.span(node), .is_lambda = true};
  function.name_span = function.span;
  function.name_span.end = parameters ? parameters.end() : node.children().front().end();
  function.parameters = build_parameters(builder, parameters);
  const Expr* body = build_expression(builder, node.field("body"));
  function.body = {builder.statement(body->span, Return{body})};
  return builder.expression(builder.span(node),
                            Lambda{&builder.module.functions.emplace_back(std::move(function))});
}

const Expr* await(Builder& builder, Node node) {
  return builder.expression(builder.span(node), Await{inner(builder, node)});
}

const Expr* yield(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  return builder.expression(builder.span(node), Yield{inner(builder, node), parts.size() == 3});
}

const Expr* aliased(Builder& builder, Node node) {
  const Expr* value = inner(builder, node);
  builder.alias = inner(builder, node.field("alias"));
  return value;
}

const Expr* union_type(Builder& builder, Node node) {
  const std::vector<Node> parts = node.named_children();
  Arithmetic chain{build_expression(builder, parts[0]), {}};
  const Expr* right = build_expression(builder, parts[1]);
  // tree-sitter nests `A[x] | B | C` to the right.
  const auto* rest = right->as<Arithmetic>();
  if (rest && rest->steps[0].op == BinaryOp::BitOr && right->span.begin == parts[1].begin()) {
    chain.steps = rest->steps;
    right = rest->first;
  }
  chain.steps.insert(chain.steps.begin(), {BinaryOp::BitOr, right, right->span.end});
  return builder.expression(builder.span(node), std::move(chain));
}

const Expr* generic_type(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children().back().children();
  const Expr* index = build_index(builder, std::span(parts).subspan(1, parts.size() - 2));
  return builder.expression(builder.span(node), Subscript{inner(builder, node), index});
}

using Build = const Expr* (*)(Builder&, Node);

const std::unordered_map<std::string_view, Build>& builders() {
  static const std::unordered_map<std::string_view, Build> table{
      {"identifier", name},
      {"none", constant<NoneLiteral{}>},
      {"ellipsis", constant<EllipsisLiteral{}>},
      {"true", constant<BoolLiteral{true}>},
      {"false", constant<BoolLiteral{false}>},
      {"integer", build_number},
      {"float", build_number},
      {"string", build_string},
      {"concatenated_string", build_string},
      {"parenthesized_expression", inner},
      {"attribute", attribute},
      {"subscript", subscript},
      {"slice", slice},
      {"call", call},
      {"list_splat", starred},
      {"list_splat_pattern", starred},
      {"tuple", display<Collection::Tuple>},
      {"list", display<Collection::List>},
      {"list_pattern", display<Collection::List>},
      {"set", display<Collection::Set>},
      {"expression_list", bare_tuple},
      {"pattern_list", bare_tuple},
      {"tuple_pattern", parenthesized_target},
      {"dictionary", dictionary},
      {"list_comprehension", comprehension<Collection::List>},
      {"set_comprehension", comprehension<Collection::Set>},
      {"dictionary_comprehension", comprehension<Collection::Dict>},
      {"generator_expression", comprehension<Collection::Generator>},
      {"binary_operator", build_arithmetic},
      {"boolean_operator", build_logical},
      {"comparison_operator", build_comparison},
      {"unary_operator", build_unary},
      {"not_operator", build_unary},
      {"named_expression", walrus},
      {"conditional_expression", conditional},
      {"lambda", lambda},
      {"await", await},
      {"yield", yield},
      {"as_pattern", aliased},
      {"type", inner},
      {"splat_type", starred},
      {"member_type", attribute},
      {"union_type", union_type},
      {"generic_type", generic_type},
  };
  return table;
}

} // namespace

const Expr* build_expression(Builder& builder, Node node) {
  if (!node)
    return nullptr;
  const auto build = builders().find(node.type());
  if (builder.depth > max_nesting)
    builder.too_deep = node.begin();
  if (build == builders().end() || builder.too_deep)
    return builder.refuse(node);
  ++builder.depth;
  const Expr* result = build->second(builder, node);
  --builder.depth;
  return result;
}

const Expr* build_element(Builder& builder, Node node) {
  const Expr* value = build_expression(builder, node);
  if (!std::binary_search(builder.starred.begin(), builder.starred.end(), node.begin()))
    return value;
  Span span = builder.span(node);
  span.begin = static_cast<std::uint32_t>(span.file->text().rfind('*', span.begin));
  return builder.expression(span, Starred{value});
}

const Expr* build_elements(Builder& builder, std::span<const Node> parts) {
  Display tuple{Collection::Tuple, {}};
  for (const Node part : parts) {
    if (part.is_named())
      tuple.items.push_back(build_element(builder, part));
  }
  if (!has_comma(parts))
    return tuple.items.front();
  const Span span{builder.module.file,
                  std::min(parts.front().begin(), tuple.items.front()->span.begin),
                  parts.back().end()};
  return builder.expression(span, std::move(tuple));
}

void build_arguments(Builder& builder, Node list, Exprs& arguments,
                     std::vector<Keyword>& keywords) {
  for (const Node argument : list.named_children()) {
    if (argument.type() == "keyword_argument") {
      const std::vector<Node> parts = argument.children();
      keywords.push_back({builder.text(parts.front()), build_expression(builder, parts.back()),
                          builder.span(argument)});
    } else if (argument.type() == "dictionary_splat") {
      keywords.push_back({"", inner(builder, argument), builder.span(argument)});
    } else {
      arguments.push_back(build_element(builder, argument));
    }
  }
}

std::vector<Parameter> build_parameters(Builder& builder, Node list) {
  using Kind = Parameter::Kind;
  std::vector<Parameter> parameters;
  Kind kind = Kind::Ordinary;
  for (const Node node : list ? list.named_children() : std::vector<Node>()) {
    if (node.type() == "positional_separator") {
      for (Parameter& earlier : parameters)
        earlier.kind = Kind::PositionalOnly;
      continue;
    }
    if (node.type() == "keyword_separator") {
      kind = Kind::KeywordOnly;
      continue;
    }
    Parameter parameter{.kind = kind};
    Node named = node.type().ends_with("parameter") ? node.first_named() : node;
    if (named.type().ends_with("splat_pattern")) {
      parameter.kind = named.type().starts_with("list") ? Kind::Star : Kind::DoubleStar;
      kind = Kind::KeywordOnly;
      named = named.first_named();
    }
    if (named.type() != "identifier")
      builder.refuse(named);
    parameter.name = builder.identifier(named);
    parameter.span = builder.span(named);
    if (const Node annotation = node.field("type"))
      parameter.annotation = build_element(builder, annotation);
    parameter.default_value = build_expression(builder, node.field("value"));
    parameters.push_back(parameter);
  }
  return parameters;
}

} // namespace kernlint::python
