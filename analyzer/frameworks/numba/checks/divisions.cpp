// A division whose guard is not about its divisor, as in `if d - 1 != 0: y = x / d - 1`.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::numba {
namespace {

std::optional<double> number_in(const ast::Expr& expr) {
  if (const auto* whole = expr.as<ast::IntLiteral>())
    return whole->value ? std::optional(static_cast<double>(*whole->value)) : std::nullopt;
  const auto* real = expr.as<ast::FloatLiteral>();
  return real && !real->imaginary ? std::optional(real->value) : std::nullopt;
}

/// A constant, plus variables and elements that are each added or subtracted.
struct Sum {
  double constant = 0;
  std::vector<std::pair<const ast::Expr*, int>> terms;

  /// False if `expr` is no such sum.
  bool add(const ast::Expr& expr, int sign) {
    if (const std::optional<double> number = number_in(expr)) {
      constant += sign * *number;
      return true;
    }
    if (const auto* chain = expr.as<ast::Arithmetic>())
      return add(*chain->first, sign) &&
             llvm::all_of(chain->steps, [&](const ast::Arithmetic::Step& step) {
               return step.op <= ast::BinaryOp::Subtract &&
                      add(*step.operand, step.op == ast::BinaryOp::Add ? sign : -sign);
             });
    const bool is_new = sign_of(expr) == 0 && ast::is_same_operand(expr, expr);
    terms.emplace_back(&expr, sign);
    return is_new;
  }

  int sign_of(const ast::Expr& operand) const {
    const auto term = llvm::find_if(
        terms, [&](const auto& one) { return ast::is_same_operand(*one.first, operand); });
    return term == terms.end() ? 0 : term->second;
  }
};

enum class Relation : std::uint8_t { Unrelated, SameZeros, OtherZeros };

Relation relation_of(const Sum& tested, const ast::Expr& expr) {
  Sum divisor;
  if (!divisor.add(expr, 1) || divisor.terms.empty() || divisor.terms.size() != tested.terms.size())
    return Relation::Unrelated;
  const int factor = tested.sign_of(*divisor.terms.front().first) * divisor.terms.front().second;
  bool is_multiple = tested.constant == factor * divisor.constant;
  for (const auto& [operand, sign] : divisor.terms) {
    if (tested.sign_of(*operand) == 0)
      return Relation::Unrelated;
    is_multiple &= tested.sign_of(*operand) == factor * sign;
  }
  return is_multiple ? Relation::SameZeros : Relation::OtherZeros;
}

/// The `x` of `x != 0`, if it is a sum of several parts. A test of a single variable often only
/// skips needless work.
const ast::Expr* tested_for_zero(const ast::Expr& condition) {
  const auto* test = condition.as<ast::Comparison>();
  const bool is_test =
      test && test->steps.size() == 1 && test->steps.front().op == ast::CompareOp::NotEqual &&
      number_in(*test->steps.front().operand) == 0 && test->first->as<ast::Arithmetic>();
  return is_test ? test->first : nullptr;
}

void check_arm(Context& cx, const ast::If::Arm& arm) {
  const ast::Expr* tested = tested_for_zero(*arm.test);
  Sum sum;
  if (!tested || !sum.add(*tested, 1))
    return;
  const ast::Expr* unguarded = nullptr;
  bool is_guard_used = false;
  ast::walk_all(arm.body, [&](const ast::Expr& expr) {
    is_guard_used |= relation_of(sum, expr) == Relation::SameZeros;
    const auto* chain = expr.as<ast::Arithmetic>();
    for (const ast::Arithmetic::Step& step :
         chain ? std::span(chain->steps) : std::span<const ast::Arithmetic::Step>()) {
      if (!unguarded && step.op >= ast::BinaryOp::Divide && step.op <= ast::BinaryOp::Modulo &&
          relation_of(sum, *step.operand) == Relation::OtherZeros)
        unguarded = step.operand;
    }
  });
  // With more statements, the guard may be there for one of the others.
  if (unguarded && !is_guard_used && arm.body.size() == 1 && !arm.body.front()->as<ast::If>())
    record_text(cx, unguarded->span, MisguardedDivision{unguarded->span, tested->span});
}

} // namespace

void check_divisions(Context& cx, const ast::Function& function) {
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    if (const auto* branch = stmt.as<ast::If>())
      llvm::for_each(branch->arms, [&](const ast::If::Arm& arm) { check_arm(cx, arm); });
  });
}

} // namespace kernlint::numba
