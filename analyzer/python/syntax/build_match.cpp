#include "analyzer/python/syntax/builder.h"

#include <algorithm>
#include <utility>

namespace kernlint::python {
namespace {

using namespace ast;
using Kind = Pattern::Kind;
using Parts = std::span<const Node>;

Pattern build_pattern(Builder& builder, Parts parts);

/// The patterns between the `separators`.
std::vector<Pattern> build_patterns(Builder& builder, Parts parts, std::string_view separators) {
  std::vector<Pattern> patterns;
  while (!parts.empty()) {
    const auto stop = std::find_if(parts.begin(), parts.end(), [&](Node part) {
      return part.type().size() == 1 && separators.find(part.type()) != std::string_view::npos;
    });
    if (stop != parts.begin())
      patterns.push_back(build_pattern(builder, {parts.begin(), stop}));
    parts = {stop == parts.end() ? stop : stop + 1, parts.end()};
  }
  return patterns;
}

const Expr* dotted_name(Builder& builder, Node node) {
  const Expr* result = nullptr;
  for (const Node part : node.named_children()) {
    const Span span{builder.module.file, node.begin(), part.end()};
    result = result ? builder.expression(span, Attribute{result, builder.text(part)})
                    : build_expression(builder, part);
  }
  return result;
}

/// `1`, `"a"`, `-1` or `1 + 2j`.
const Expr* literal(Builder& builder, Parts parts) {
  const Span span{builder.module.file, parts.front().begin(), parts.back().end()};
  const Expr* last = build_expression(builder, parts.back());
  if (parts.size() <= 2)
    return parts.size() == 1 ? last : builder.expression(span, Unary{UnaryOp::Minus, last});
  const BinaryOp op = binary_operator(parts[parts.size() - 2].type());
  return builder.expression(
      span, Arithmetic{literal(builder, parts.first(parts.size() - 2)), {{op, last, span.end}}});
}

std::string_view captured(std::string_view name) { return name == "_" ? "" : name; }

Pattern sequence(Builder& builder, Parts parts, bool may_be_group) {
  std::vector<Pattern> items = build_patterns(builder, parts, "()[],");
  const bool comma =
      std::any_of(parts.begin(), parts.end(), [](Node part) { return part.type() == ","; });
  if (may_be_group && !comma && items.size() == 1)
    return std::move(items.front());
  return {.kind = Kind::Sequence, .children = std::move(items)};
}

Pattern build_pattern(Builder& builder, Parts parts) {
  const Node node = parts.front();
  const std::string_view type = node.type();
  const std::vector<Node> children = node.children();
  if (type == "case_pattern")
    return build_pattern(builder, children);
  if (type == "_" || (type == "dotted_name" && children.size() == 1))
    return {.name = captured(builder.text(node))};
  if (type == "dotted_name")
    return {.kind = Kind::Value, .value = dotted_name(builder, node)};
  if (type == "splat_pattern")
    return {.kind = Kind::Star, .name = captured(builder.text(children.back()))};
  if (type == "as_pattern") {
    Pattern inner = build_pattern(builder, Parts(children).first(1));
    const std::string_view keyword = std::exchange(inner.keyword, {});
    return {.name = builder.text(children.back()), .keyword = keyword, .children = {inner}};
  }
  if (type == "keyword_pattern") {
    Pattern pattern = build_pattern(builder, Parts(children).subspan(2));
    pattern.keyword = builder.text(children.front());
    return pattern;
  }
  if (type == "union_pattern")
    return {.kind = Kind::Or, .children = build_patterns(builder, children, "|")};
  if (type == "list_pattern" || type == "tuple_pattern")
    return sequence(builder, children, type == "tuple_pattern");
  if (type == "dict_pattern")
    return {.kind = Kind::Mapping, .children = build_patterns(builder, children, "{}:,")};
  if (type == "class_pattern")
    return {.kind = Kind::Class,
            .value = dotted_name(builder, children.front()),
            .children = build_patterns(builder, Parts(children).subspan(1), "(),")};
  return {.kind = Kind::Value,
          .value = literal(builder, type == "complex_pattern" ? Parts(children) : parts)};
}

} // namespace

Match build_match(Builder& builder, Node node) {
  const std::vector<Node> header = node.children();
  Match match{build_elements(builder, Parts(header).subspan(1, header.size() - 3)), {}};
  for (const Node clause : header.back().named_children()) {
    const std::vector<Node> parts = clause.children();
    const Node guard = clause.field("guard");
    const Parts patterns = Parts(parts).subspan(1, parts.size() - (guard ? 4 : 3));
    match.cases.push_back({sequence(builder, patterns, /*may_be_group=*/true),
                           guard ? build_expression(builder, guard.first_named()) : nullptr,
                           build_block(builder, parts.back())});
  }
  return match;
}

} // namespace kernlint::python
