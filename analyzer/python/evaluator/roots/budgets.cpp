#include "analyzer/python/evaluator/roots/budgets.h"

#include "analyzer/python/evaluator/roots/launchers.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/paths.h"

#include <algorithm>

namespace kernlint::python {
namespace {

/// Whether a callee would know more from this argument than it does as a root.
bool is_informative(Value value) {
  const auto* number = value.as<Number>();
  const auto* array = value.as<Array>();
  return (number && number->integer.constant()) ||
         (array && (!array->open || array->dtype.is_known()));
}

} // namespace

Budget lost_in(Value value) {
  Budget within = Budget::None;
  if (const auto* held = value.as<Container>(); held && held->contents.value)
    within = lost_in(held->contents.value);
  if (const auto* choice = value.as<Choice>()) {
    for (const Alternative& one : choice->alternatives)
      within = graver(within, one.value.data->spent);
  }
  if (value.data->spent == Budget::None)
    return within;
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
  if (std::ranges::none_of(call.positional, is_informative) &&
      std::ranges::none_of(call.keywords, is_informative, &Keyword::value))
    return;
  if (const auto kernel = kernel_launched_by(cx, callee))
    cx.facts.gaps.push_back(
        {Skipped::Kind::Part, call.span, std::string(describe(budget)), *kernel});
}

} // namespace kernlint::python
