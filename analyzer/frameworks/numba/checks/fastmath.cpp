// Tests for NaN and infinity in a function that is compiled as if there were none.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::numba {
namespace {

enum class Sought : std::uint8_t { Nothing, Nan, Infinity };

bool is_infinity(Context& cx, const ast::Expr& expr) {
  const auto* sign = expr.as<ast::Unary>();
  if (sign && sign->op == ast::UnaryOp::Minus)
    return is_infinity(cx, *sign->operand);
  const auto* call = expr.as<ast::Call>();
  const auto* text = call && call->arguments.size() == 1
                         ? call->arguments.front()->as<ast::StringLiteral>()
                         : nullptr;
  return text ? ast::is_name(*call->callee, "float") && is_one_of(text->value, "inf -inf")
              : is_one_of(imported_name(cx, expr), "numpy.inf math.inf");
}

Sought sought_by(Context& cx, const ast::Expr& expr) {
  if (const auto* call = expr.as<ast::Call>()) {
    const std::string name = imported_name(cx, *call->callee);
    // Numba's `isfinite(x)` asks whether `x - x` is a NaN.
    if (is_one_of(name, "numpy.isnan math.isnan numpy.isfinite math.isfinite"))
      return Sought::Nan;
    return is_one_of(name, "numpy.isinf math.isinf") ? Sought::Infinity : Sought::Nothing;
  }
  const auto* test = expr.as<ast::Comparison>();
  if (!test || test->steps.size() != 1 || test->steps.front().op > ast::CompareOp::NotEqual)
    return Sought::Nothing;
  const ast::Expr& right = *test->steps.front().operand;
  if (is_infinity(cx, *test->first) || is_infinity(cx, right))
    return Sought::Infinity;
  return ast::is_same_operand(*test->first, right) ? Sought::Nan : Sought::Nothing;
}

} // namespace

void check_fastmath(Context& cx, const Jitted& jitted) {
  const Options& options = jitted.options;
  if (!options.assumes_no_nan && !options.assumes_no_infinity)
    return;
  const std::set<const ast::Stmt*>& interpreted = structure_of(cx, jitted.syntax()).interpreted;
  std::optional<FoldedTest> first;
  const auto check = [&](const ast::Expr& expr) {
    const Sought sought = first ? Sought::Nothing : sought_by(cx, expr);
    if ((sought == Sought::Nan && options.assumes_no_nan) ||
        (sought == Sought::Infinity && options.assumes_no_infinity))
      first = {expr.span, sought == Sought::Nan, options.span};
  };
  ast::walk(jitted.syntax().body, [&](const ast::Stmt& stmt) {
    if (!interpreted.contains(&stmt))
      ast::for_each_expression(stmt, [&](const ast::Expr& root) { ast::walk(root, check); });
  });
  // One change to the decorator mends all the tests.
  if (first)
    record_text(cx, first->test, *first);
}

} // namespace kernlint::numba
