#include "analyzer/python/evaluator/budgets.h"

#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/paths.h"
#include "analyzer/python/evaluator/recorder.h"
#include "analyzer/python/evaluator/tracer.h"
#include "analyzer/python/syntax/walk.h"

#include <algorithm>

namespace kernlint::python {
namespace {

struct Launchers : std::unordered_map<const ast::Function*, bool> {};

/// Whether it has `kernel[grid](...)`, or a call of a function that launches.
bool has_launch(Context& cx, const ast::Function& function) {
  const auto [entry, is_new] = state_of<Launchers>(cx).try_emplace(&function);
  bool& found = entry->second;
  if (is_new)
    ast::walk_all(function.body, [&](const ast::Expr& expr) {
      const auto* call = expr.as<ast::Call>();
      found =
          found || (call && (call->callee->as<ast::Subscript>() ||
                             is_one_of(member_name(cx, *call->callee),
                                       "pallas_call parallel_for parallel_reduce parallel_scan")));
    });
  return found;
}

/// Whether a callee would know more from this argument than it does as a root.
bool is_informative(Value value) {
  const auto* number = value.as<Number>();
  const auto* array = value.as<Array>();
  return (number && number->integer.constant()) ||
         (array && (!array->open || array->dtype.is_known()));
}

} // namespace

Budget lost_in(Value value) {
  if (value.data->spent == Budget::None)
    return Budget::None;
  const auto* number = value.as<Number>();
  const auto* opaque = value.as<Unknown>();
  const auto* flag = value.as<Bool>();
  const bool is_exact =
      value.as<None>() || value.as<String>() || value.as<ScalarType>() || value.as<Function>() ||
      value.as<Class>() || value.as<Module>() ||
      (number && (number->integer.constant() || number->real)) ||
      (flag && (flag->holds == Condition::True || flag->holds == Condition::False)) ||
      (opaque && opaque->is_external);
  return is_exact ? Budget::None : value.data->spent;
}

void charge_kernel(Context& cx) {
  if (cx.tracer && cx.tracer->kernel)
    cx.tracer->kernel->spent = graver(cx.tracer->kernel->spent, spent_budget());
}

void note_unfollowed(Context& cx, const Function& callee, const Call& call, Budget budget) {
  note_spent(budget);
  if (cx.muted || cx.dialect || !call.span || !is_reachable(cx) || !is_certain(cx))
    return;
  if ((std::ranges::any_of(call.positional, is_informative) ||
       std::ranges::any_of(call.keywords, is_informative, &Keyword::value)) &&
      (cx.steps > thrifty_steps || has_launch(cx, *callee.syntax)))
    cx.facts.gaps.push_back({Skipped::Kind::Part, call.span, std::string(describe(budget))});
}

} // namespace kernlint::python
