// Operator chains are flattened with a stack, since tree-sitter nests a sum as deep as it is long,
// and grouped anew, since it gives `^` a higher precedence than `&`.
#include "analyzer/python/syntax/builder.h"

namespace kernlint::python {
namespace {

using namespace ast;

constexpr int tightest = 5;

int precedence(BinaryOp op) {
  switch (op) {
  case BinaryOp::BitOr: return 0;
  case BinaryOp::BitXor: return 1;
  case BinaryOp::BitAnd: return 2;
  case BinaryOp::ShiftLeft:
  case BinaryOp::ShiftRight: return 3;
  case BinaryOp::Add:
  case BinaryOp::Subtract: return 4;
  default: return tightest;
  }
}

/// Operands and operators in turn, through every node for which `continues` holds.
template <typename Continues>
std::vector<Node> flatten(Node root, Continues continues) {
  std::vector<Node> parts;
  std::vector<Node> pending{root};
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    const std::vector<Node> children =
        node.type() == root.type() ? node.children() : std::vector<Node>();
    if (children.size() == 3 && continues(children[1].type()))
      pending.insert(pending.end(), children.rbegin(), children.rend());
    else
      parts.push_back(node);
  }
  return parts;
}

const Expr* group(Builder& builder, std::span<const Node> parts, int level) {
  if (parts.size() == 1)
    return build_expression(builder, parts.front());
  Arithmetic chain{};
  std::size_t start = 0;
  for (std::size_t at = 1; at <= parts.size(); at += 2) {
    if (at < parts.size() && precedence(binary_operator(parts[at].type())) != level)
      continue;
    const Expr* operand = group(builder, parts.subspan(start, at - start), level + 1);
    if (start == 0)
      chain.first = operand;
    else
      chain.steps.push_back(
          {binary_operator(parts[start - 1].type()), operand, parts[at - 1].end()});
    start = at + 1;
  }
  if (chain.steps.empty())
    return chain.first;
  return builder.expression({builder.module.file, parts.front().begin(), parts.back().end()},
                            std::move(chain));
}

template <typename Op>
Op with_spelling(std::string_view text, Op last) {
  auto op = Op{};
  while (op != last && spelling(op) != text)
    op = static_cast<Op>(static_cast<int>(op) + 1);
  return op;
}

const Expr* build_power(Builder& builder, Node base, Node exponent) {
  const Span span{builder.module.file, base.begin(), exponent.end()};
  const Expr* first = build_expression(builder, base);
  return builder.expression(
      span, Arithmetic{first, {{BinaryOp::Power, build_expression(builder, exponent), span.end}}});
}

} // namespace

BinaryOp binary_operator(std::string_view text) { return with_spelling(text, BinaryOp::BitXor); }

const Expr* build_arithmetic(Builder& builder, Node node) {
  const std::vector<Node> parts = flatten(node, [](std::string_view op) { return op != "**"; });
  if (parts.size() == 1)
    return build_power(builder, node.field("left"), node.field("right"));
  return group(builder, parts, 0);
}

const Expr* build_logical(Builder& builder, Node node) {
  const std::string_view word = node.field("operator").type();
  const std::vector<Node> parts = flatten(node, [&](std::string_view op) { return op == word; });
  Logical result{word == "and", {}};
  for (std::size_t at = 0; at < parts.size(); at += 2)
    result.operands.push_back(build_expression(builder, parts[at]));
  return builder.expression(builder.span(node), std::move(result));
}

const Expr* build_comparison(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  Comparison result{build_expression(builder, parts.front()), {}};
  for (std::size_t at = 1; at + 1 < parts.size(); at += 2) {
    if (parts[at].type() == "<>")
      return builder.refuse(parts[at]);
    result.steps.push_back({with_spelling(parts[at].type(), CompareOp::NotIn),
                            build_expression(builder, parts[at + 1])});
  }
  return builder.expression(builder.span(node), std::move(result));
}

const Expr* build_unary(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  return builder.expression(builder.span(node),
                            Unary{with_spelling(parts.front().type(), UnaryOp::Not),
                                  build_expression(builder, parts.back())});
}

} // namespace kernlint::python
