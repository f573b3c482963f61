// Generic traversal of the syntax tree, in source order.
#pragma once

#include "analyzer/python/syntax/ast.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::python::ast {

using ExprVisitor = llvm::function_ref<void(const Expr&)>;
using StmtVisitor = llvm::function_ref<void(const Stmt&)>;

/// The direct operands of an expression. Of a lambda, only the defaults.
void for_each_child(const Expr& expr, ExprVisitor visit);
/// An expression and all below it, except the bodies of lambdas.
void walk(const Expr& expr, ExprVisitor visit);

/// The expressions that a statement holds itself, outside its blocks and annotations.
void for_each_expression(const Stmt& stmt, ExprVisitor visit);
/// The blocks that a statement holds itself, but not the body of a function or a class.
void for_each_block(const Stmt& stmt, llvm::function_ref<void(const Block&)> visit);
/// The statements of a block and of the blocks within, but not of nested functions and classes.
void walk(const Block& block, StmtVisitor visit);
/// Every expression of a block, in nested functions, lambdas and classes too.
void walk_all(const Block& block, ExprVisitor visit);
/// Every statement of a block, in nested functions too.
void walk_with_functions(const Block& block, StmtVisitor visit);
/// The call that `span` is the place of, or null.
const Call* call_at(const Block& block, Span span);
/// Whether both are the same variable or number, or the same attribute or element of one.
bool is_same_operand(const Expr& first, const Expr& second);
/// Whether the expression is that name, or holds it.
bool is_name(const Expr& expr, std::string_view name);
bool has_name(const Expr& expr, std::string_view name);

} // namespace kernlint::python::ast
