// Builds the syntax tree from tree-sitter's. The state is here; the work is in `build_*.cpp`.
#pragma once

#include "analyzer/python/syntax/ast.h"
#include "analyzer/python/syntax/concrete_tree.h"
#include "analyzer/python/syntax/normalize.h"
#include "analyzer/support/name_table.h"

namespace kernlint::python {

struct Builder {
  ast::Module& module;
  NameTable& identifiers;
  std::span<const std::uint32_t> starred;
  std::optional<std::uint32_t> error;
  std::optional<std::uint32_t> too_deep;
  std::uint32_t depth = 0;
  /// The target of an `as`, which tree-sitter binds to the last operand and not to the whole.
  const ast::Expr* alias = nullptr;

  Span span(Node node) const { return {module.file, node.begin(), node.end()}; }
  std::string_view text(Node node) const { return span(node).text(); }
  std::string_view identifier(Node node) const { return identifiers.intern(text(node)); }

  template <typename Kind>
  const ast::Expr* expression(Span where, Kind node) {
    return &module.expressions.emplace_back(ast::Expr{where, std::move(node)});
  }
  template <typename Kind>
  const ast::Stmt* statement(Span where, Kind node) {
    return &module.statements.emplace_back(ast::Stmt{where, std::move(node)});
  }
  /// Gives up on the statement: tree-sitter accepted what Python does not.
  const ast::Expr* refuse(Node node) {
    error = error.value_or(node.begin());
    return expression(span(node), ast::NoneLiteral{});
  }
};

/// Null for a null node.
const ast::Expr* build_expression(Builder& builder, Node node);
/// An expression in a place where it may be starred.
const ast::Expr* build_element(Builder& builder, Node node);
/// The named nodes among `parts` as one tuple, or the only one if there is no comma.
const ast::Expr* build_elements(Builder& builder, std::span<const Node> parts);
void build_arguments(Builder& builder, Node list, ast::Exprs& arguments,
                     std::vector<ast::Keyword>& keywords);
std::vector<ast::Parameter> build_parameters(Builder& builder, Node list);

const ast::Expr* build_arithmetic(Builder& builder, Node node);
const ast::Expr* build_logical(Builder& builder, Node node);
const ast::Expr* build_comparison(Builder& builder, Node node);
const ast::Expr* build_unary(Builder& builder, Node node);
ast::BinaryOp binary_operator(std::string_view text);

const ast::Expr* build_number(Builder& builder, Node node);
const ast::Expr* build_string(Builder& builder, Node node);

ast::Match build_match(Builder& builder, Node node);
ast::Block build_block(Builder& builder, Node node);

} // namespace kernlint::python
