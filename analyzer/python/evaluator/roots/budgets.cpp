#include "analyzer/python/evaluator/roots/budgets.h"

#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/paths.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::python {
namespace {

/// Present if there is a launch. It holds the name in its kernel's definition, if that is known.
using Launched = std::optional<Span>;
struct Launchers : std::unordered_map<const ast::Function*, Launched> {};

Launched launched_in(Context& cx, const ast::Function& function, ModuleState& module);

/// `callee` is called in `module`. A method is taken to be any function of its name there.
Launched launched_by(Context& cx, const ast::Expr& callee, ModuleState& module) {
  const llvm::SaveAndRestore frame(cx.frame, module.globals);
  const auto* item = callee.as<ast::Subscript>();
  const Value value = global_value(cx, item ? *item->object : callee);
  const std::string name = member_name(cx, callee);
  if (const auto* native = value.as<Native>())
    return native->object->kernel();
  if ((item && !value.as<Container>()) || cx.library.is_launcher(name))
    return Span();
  if (const auto* function = value.as<Function>())
    return launched_in(cx, *function->syntax, *function->closure->module);
  for (const ast::Function& one : tree_at(cx, callee.span).functions) {
    if (const Launched found =
            !value && one.name == name ? launched_in(cx, one, module) : Launched())
      return found;
  }
  return std::nullopt;
}

Launched launched_in(Context& cx, const ast::Function& function, ModuleState& module) {
  const auto [entry, is_new] = state_of<Launchers>(cx).try_emplace(&function);
  Launched& found = entry->second;
  const llvm::SaveAndRestore depth(cx.depth, cx.depth + 1);
  if (is_new && cx.depth > max_evaluation_depth)
    found = Span();
  else if (is_new)
    ast::walk_all(function.body, [&](const ast::Expr& expr) {
      if (const auto* call = expr.as<ast::Call>(); call && !found)
        found = launched_by(cx, *call->callee, module);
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
  if (const Launched kernel = launched_in(cx, *callee.syntax, *callee.closure->module))
    cx.facts.gaps.push_back(
        {Skipped::Kind::Part, call.span, std::string(describe(budget)), *kernel});
}

} // namespace kernlint::python
