// A guard that reads a division as if it had parentheses, as in `if d - 1 != 0: y = x / d - 1`.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::numba {
namespace {

using Step = ast::Arithmetic::Step;

bool is_zero(const ast::Expr& expr) {
  return (expr.as<ast::IntLiteral>() && expr.as<ast::IntLiteral>()->value == 0) ||
         (expr.as<ast::FloatLiteral>() && expr.as<ast::FloatLiteral>()->value == 0);
}

/// The `a - b` of `a - b != 0` or `a - b > 0`, or null.
const ast::Expr* tested_sum(const ast::Expr& condition) {
  const auto* test = condition.as<ast::Comparison>();
  const auto* sum = test ? test->first->as<ast::Arithmetic>() : nullptr;
  const bool is_guard = sum && sum->steps.front().op <= ast::BinaryOp::Subtract &&
                        test->steps.size() == 1 &&
                        llvm::is_contained({ast::CompareOp::NotEqual, ast::CompareOp::Greater},
                                           test->steps.front().op) &&
                        is_zero(*test->steps.front().operand);
  return is_guard ? test->first : nullptr;
}

/// The `a` of `x / a - b`, if `sum` is `a - b`. Otherwise null.
const ast::Expr* bare_divisor(const ast::Expr& expr, const ast::Arithmetic& sum) {
  const auto* outer = expr.as<ast::Arithmetic>();
  const auto* quotient = outer ? outer->first->as<ast::Arithmetic>() : nullptr;
  if (!quotient)
    return nullptr;
  const auto are_alike = [](const Step& one, const Step& other) {
    return one.op == other.op && ast::is_same_operand(*one.operand, *other.operand);
  };
  const Step& last = quotient->steps.back();
  const bool matches =
      (last.op == ast::BinaryOp::Divide || last.op == ast::BinaryOp::FloorDivide) &&
      ast::is_same_operand(*last.operand, *sum.first) &&
      std::ranges::equal(outer->steps, sum.steps, are_alike);
  return matches ? last.operand : nullptr;
}

void check_arm(Context& cx, const ast::If::Arm& arm) {
  const ast::Expr* tested = tested_sum(*arm.test);
  if (!tested)
    return;
  ast::walk_all(arm.body, [&](const ast::Expr& expr) {
    if (const ast::Expr* divisor = bare_divisor(expr, *tested->as<ast::Arithmetic>()))
      record_text(cx, divisor->span, MisguardedDivision{divisor->span, tested->span});
  });
}

} // namespace

void check_divisions(Context& cx, const ast::Function& function) {
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    if (const auto* branch = stmt.as<ast::If>())
      llvm::for_each(branch->arms, [&](const ast::If::Arm& arm) { check_arm(cx, arm); });
  });
}

} // namespace kernlint::numba
