#include "analyzer/python/evaluator/constructs/calls.h"

#include "analyzer/assumptions/python.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/roots/foreign_calls.h"
#include "analyzer/python/evaluator/roots/hints.h"
#include "analyzer/python/evaluator/roots/launchers.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/evaluator/values/fingerprint.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <ranges>

namespace kernlint::python {
namespace {

constexpr std::size_t max_call_depth = 64;

/// What came of a host call that met no framework and gave an unknown value.
struct UnknownResult {
  bool may_be_none;
  Budget spent;
};
/// By the fingerprint of the call. A call with the same one is not followed again.
struct UnknownResults : std::unordered_map<std::uint64_t, UnknownResult> {};

/// A shorter call costs less than remembering it.
constexpr std::int64_t least_steps_to_remember = 40;

/// Nothing reads the locals of a finished call, so a loop around it need not forget them, nor a
/// root restore them. Drops their writes from the journal, which had `mark` entries at the call.
void retire_frame(Context& cx, const Frame& frame, std::size_t mark) {
  const std::span<const Cells::Entry> slots = frame.variables.slots();
  if (slots.empty() || frame.is_captured)
    return;
  const auto is_local = [&](const std::pair<Cell*, Value>& write) {
    return std::less_equal<>()(&slots.front().second, write.first) &&
           std::less_equal<>()(write.first, &slots.back().second);
  };
  const auto writes = cx.journal.begin() + static_cast<std::ptrdiff_t>(mark);
  cx.journal.erase(std::remove_if(writes, cx.journal.end(), is_local), cx.journal.end());
}

Values all_arguments(const Call& call) {
  Values values = call.positional;
  values.insert(values.end(), call.later.begin(), call.later.end());
  for (const Keyword& keyword : call.keywords)
    values.push_back(keyword.value);
  return values;
}

/// Whether nothing is known of `result`, which must be younger than the `mark`th value.
bool is_plain_unknown(Value result, std::size_t mark) {
  const auto* opaque = result.as<Unknown>();
  return opaque && result.data->number >= mark && !result.data->is_fractional &&
         !opaque->is_external && !opaque->is_traced && !opaque->number && !opaque->shape &&
         !opaque->is_comparison;
}

Value follow(Context& cx, const Function& function, const Values& arguments, Span span) {
  Value result;
  trace_call(cx, function.syntax->name, span,
             [&] { result = result_of(cx, run_body(cx, function, arguments, span)); });
  return result;
}

Value call_from_host(Context& cx, Value callee, const Call& call, const Values& arguments) {
  const Function& function = *callee.as<Function>();
  if (repeats_root(cx, function, arguments)) {
    note_progress(cx);
    return call_unknown(cx, callee, call);
  }
  UnknownResults& results = state_of<UnknownResults>(cx);
  const Fingerprint fingerprint = fingerprint_of(cx, &function, all_arguments(call));
  llvm::hash_code key = llvm::hash_combine(fingerprint.hash, call.is_open());
  for (const Keyword& keyword : call.keywords)
    key = llvm::hash_combine(key, llvm::StringRef(keyword.name));
  if (const auto known = results.find(key); known != results.end()) {
    note_spent(known->second.spent);
    const Value result = call_unknown(cx, callee, call);
    if (!known->second.may_be_none)
      result.as<Unknown>()->is_none = Condition::False;
    return result;
  }
  const std::int64_t start = cx.steps;
  const std::size_t mark = cx.data.size();
  const Value result = narrow(cx, follow(cx, function, arguments, call.span));
  if (cx.busy_at > start || !is_reachable(cx))
    return result;
  if (!fingerprint.has_mutable && !call.is_open() && cx.steps > start + least_steps_to_remember &&
      is_plain_unknown(result, mark))
    results[key] = {result.as<Unknown>()->is_none != Condition::False, result.data->spent};
  return result;
}

Value call_function(Context& cx, Value callee, const Call& call) {
  const Function& function = *callee.as<Function>();
  const bool is_local = function.closure->kind != Frame::Kind::Module;
  if (is_short_of_steps(cx)) {
    note_unfollowed(cx, function, call, Budget::Steps);
    return call_unknown(cx, callee, call);
  }
  if (cx.dialect && !cx.dialect->follows_plain_functions() &&
      (!is_local || function.closure->kind == Frame::Kind::Class))
    return call_unknown(cx, callee, call);
  if (!can_follow(cx, function) || cx.stack.size() >= max_call_depth) {
    if (!function.syntax->is_async && !scope_of(*function.syntax).is_generator)
      note_unfollowed(cx, function, call, Budget::CallDepth);
    return call_unknown(cx, callee, call);
  }
  Binding binding = bind(cx, function, call);
  if (binding.failure)
    return call_unknown(cx, callee, call);
  for (std::size_t i = 0; function.adapt && i < binding.values.size(); ++i) {
    Value& argument = binding.values[i];
    const bool is_passed = argument.data != function.defaults[i].data;
    argument = function.adapt(cx, argument, is_passed && function.traced.contains(i));
  }
  return cx.dialect ? follow(cx, function, binding.values, call.span)
                    : call_from_host(cx, callee, call, binding.values);
}

Value call_library(Context& cx, std::string_view name, Call call) {
  call.name = name;
  for (Value& argument : call.positional)
    argument = narrow(cx, argument);
  for (Keyword& keyword : call.keywords)
    keyword.value = narrow(cx, keyword.value);
  const Model* model = cx.library.model(name);
  Value result = model ? (*model)(cx, call) : Value();
  const Values arguments = all_arguments(call);
  if (!result) {
    escape_functions(cx, tuple(cx, arguments));
    result = unknown(cx, call.span);
    trace_opaque(cx, name, arguments, result, call.span);
  } else {
    trace_pure(cx, name, arguments, result, call.span);
  }
  announce(cx, {Event::Kind::Function, last_part(name), arguments, result, call.span, &call});
  return result;
}

Value call_one(Context& cx, Value callee, const Call& call) {
  if (callee.as<Function>())
    return call_function(cx, callee, call);
  if (callee.as<Class>())
    return instantiate(cx, callee, call);
  if (callee.as<Instance>())
    return call_value(cx, attribute(cx, callee, "__call__", call.span), call);
  if (callee.as<ScalarType>() || callee.as<Record>()) {
    const std::string_view type =
        callee.as<Record>() ? callee.as<Record>()->type : callee.as<ScalarType>()->family;
    return call_library(cx, keep(cx, concat(type, ".__call__")),
                        apply_partial({.positional = {callee}}, call));
  }
  if (cx.dialect && !callee.as<Native>() && !callee.as<Unknown>())
    cx.dialect->before_call_of_data(cx, callee, call.span);
  if (callee.as<None>())
    assume(cx, Condition::False);
  if (const auto* native = callee.as<Native>()) {
    if (const Value result = native->object->call(cx, callee, call))
      return result;
  }
  if (callee.as<Unknown>())
    record_if_foreign(cx, call);
  const std::string_view name = external_name(callee);
  if (!name.empty() && (cx.library.model(name) || cx.library.is_modelled(name)))
    return call_library(cx, name, call);
  if (cx.dialect && !name.empty())
    announce(cx, {Event::Kind::Foreign, name, call.positional, {}, call.span});
  return call_unknown(cx, callee, call);
}

/// Whether `result` is `function` on some paths, and unknown on the others.
bool is_same_or_unknown(Value result, Value function) {
  const auto* choice = result.as<Choice>();
  const auto is_same = [&](const Alternative& one) { return one.value.data == function.data; };
  return choice && std::ranges::any_of(choice->alternatives, is_same) &&
         std::ranges::all_of(choice->alternatives, [&](const Alternative& one) {
           return is_same(one) || one.value.as<Unknown>();
         });
}

} // namespace

Value make_function(Context& cx, const ast::Function& syntax) {
  Function function{&syntax, cx.frame, {}};
  for (Frame* frame = cx.frame; frame; frame = frame->parent)
    frame->is_captured = true;
  for (const ast::Parameter& parameter : syntax.parameters)
    function.defaults.push_back(parameter.default_value ? evaluate(cx, *parameter.default_value)
                                                        : Value());
  const Value value = make(cx, std::move(function), syntax.name_span);
  if (!cx.muted && !cx.caller_paths && !cx.dialect)
    cx.root->definitions.push_back({cx.path, value});
  return value;
}

Value decorate(Context& cx, const ast::Exprs& decorators, Value value) {
  for (const ast::Expr* decorator : std::views::reverse(decorators)) {
    const Value callee = evaluate(cx, *decorator);
    const Value result = call_with(cx, callee, {value}, decorator->span);
    if (!callee.as<Choice>() || !is_same_or_unknown(result, value) ||
        !rely_on(assumptions::decorator_keeps_function, decorator->span))
      value = result;
  }
  return value;
}

Value bind_method(Context& cx, Value callee, Value self, Span span) {
  return make(cx, Partial{.callee = callee, .positional = {self}, .is_method = true}, span);
}

Value call_value(Context& cx, Value callee, const Call& call) {
  // What a call needs of the machine's stack, beside an expression.
  constexpr std::uint32_t cost = 8;
  const llvm::SaveAndRestore depth(cx.depth, cx.depth + cost);
  const auto call_each = [&](Value one, const Call& whole) { return call_one(cx, one, whole); };
  const Value result = step(cx) && !exceeds(cx.depth >= max_evaluation_depth, Budget::CallDepth)
                           ? with_callee(cx, callee, call, call_each)
                           : Value();
  return result ? result : unknown(cx, call.span);
}

Value call_with(Context& cx, Value callee, Values arguments, Span span) {
  return call_value(cx, callee, {.positional = std::move(arguments), .span = span});
}

Value call_unknown(Context& cx, Value callee, const Call& call) {
  Values reached = all_arguments(call);
  reached.push_back(callee);
  escape(cx, tuple(cx, reached));
  const Value result = unknown(cx, call.span);
  const auto* opaque = callee.as<Unknown>();
  const auto* function = callee.as<Function>();
  const std::string_view name = opaque ? opaque->name : function ? function->syntax->name : "";
  trace_opaque(cx, name.empty() ? "call" : name, reached, result, call.span);
  return result;
}

std::uint64_t call_chain_through(const Context& cx, Span call) {
  return llvm::hash_combine(cx.call_chain, call.file, call.begin, call.end);
}

Frame& open_frame(Context& cx, const Function& function) {
  const Scope& scope = scope_of(*function.syntax);
  return cx.frames.emplace_back(Frame{.kind = Frame::Kind::Function,
                                      .parent = function.closure,
                                      .module = function.closure->module,
                                      .home = cx.path,
                                      .function = function.syntax,
                                      .scope = &scope,
                                      .variables = {scope, cx.data}});
}

bool can_follow(Context& cx, const Function& function) {
  // One wrapper may stand around several functions in a chain, so a few repeats are no recursion.
  constexpr int max_repeats = 3;
  const bool is_wrapper = function.closure->kind == Frame::Kind::Function;
  return !exceeds(is_short_of_steps(cx), Budget::Steps) && !function.syntax->is_async &&
         std::ranges::count(cx.stack, function.syntax) < (is_wrapper ? max_repeats : 1) &&
         !scope_of(*function.syntax).is_generator;
}

std::vector<Returned> run_body(Context& cx, const Function& function, const Values& arguments,
                               Span call) {
  const ast::Function& syntax = *function.syntax;
  Activation activation;
  const llvm::SaveAndRestore frame(cx.frame, &open_frame(cx, function));
  const llvm::SaveAndRestore running(cx.activation, &activation);
  const llvm::SaveAndRestore call_chain(cx.call_chain, call_chain_through(cx, call));
  const llvm::SaveAndRestore caller_paths(cx.caller_paths);
  if (!cx.caller_paths && !cx.root->span.contains(syntax.span)) {
    cx.caller_paths = cx.path;
    note_progress(cx);
  }
  cx.called.insert(&syntax);
  note_use(cx, syntax.span);
  cx.stack.push_back(&syntax);
  const std::size_t mark = cx.journal.size();
  for (std::size_t i = 0; i < arguments.size(); ++i)
    assign_variable(cx, syntax.parameters[i].name, arguments[i], syntax.parameters[i].span);
  execute(cx, syntax.body);
  cx.stack.pop_back();
  retire_frame(cx, *cx.frame, mark);

  if (is_reachable(cx))
    activation.returns.push_back({cx.path, none(cx, syntax.name_span), nullptr});
  for (const Returned& way : activation.returns)
    cx.path = cx.conditions.either(cx.path, way.when);
  return std::move(activation.returns);
}

Value result_of(Context& cx, const std::vector<Returned>& returns) {
  if (returns.size() == 1)
    return returns.front().value;
  std::vector<Alternative> results;
  results.reserve(returns.size());
  for (const Returned& way : returns)
    results.push_back({way.when, way.value});
  return rejoin(cx, std::move(results));
}

} // namespace kernlint::python
