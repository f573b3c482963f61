#include "analyzer/frameworks/triton/free_sizes.h"

#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::triton {
namespace {

/// A plain variable may hold a size, or a tensor that a helper measures. `x.is_cuda` holds neither.
bool may_involve_size(const ast::Expr& expr) {
  const auto* attribute = expr.as<ast::Attribute>();
  if (attribute && is_one_of(attribute->name, "shape size numel nelement nbytes"))
    return true;
  if (attribute && attribute->object->as<ast::Name>())
    return false;
  bool involves = expr.as<ast::Name>() != nullptr;
  ast::for_each_child(expr, [&](const ast::Expr& child) { involves |= may_involve_size(child); });
  return involves;
}

/// An assertion, a test, or a call for its effect alone, such as `torch._check(...)`.
bool may_be_check(const ast::Stmt& stmt) {
  const auto* statement = stmt.as<ast::ExprStatement>();
  const auto* call = statement ? statement->value->as<ast::Call>() : nullptr;
  return stmt.as<ast::Assert>() || stmt.as<ast::If>() ||
         (call && !call->callee->as<ast::Subscript>());
}

bool may_restrict_sizes(const ast::Function* function) {
  bool restricts = false;
  ast::walk(function->body, [&](const ast::Stmt& stmt) {
    if (may_be_check(stmt))
      ast::for_each_expression(stmt,
                               [&](const ast::Expr& expr) { restricts |= may_involve_size(expr); });
  });
  ast::walk_all(function->body, [&](const ast::Expr& expr) {
    const auto* attribute = expr.as<ast::Attribute>();
    restricts |= attribute && is_one_of(attribute->name, "view reshape unflatten");
  });
  return restricts;
}

} // namespace

bool takes_any_size(Context& cx, const Launch& launch) {
  if (!launch.grid || launch.grid->empty())
    return false;
  const auto gives_grid = [&](Value argument) {
    const auto* unknown = argument.as<Unknown>();
    if (!unknown || !unknown->is_free || !unknown->is_array)
      return false;
    const Tensor tensor = tensor_of(cx, argument);
    return tensor.extents.empty() && tensor.count.atom() &&
           is_rounded_up_from(launch.grid->front(), tensor.count);
  };
  return std::ranges::any_of(launch.arguments, gives_grid) &&
         std::ranges::none_of(cx.stack, may_restrict_sizes);
}

} // namespace kernlint::triton
