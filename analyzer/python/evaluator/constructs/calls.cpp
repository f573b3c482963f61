#include "analyzer/python/evaluator/constructs/calls.h"

#include "analyzer/assumptions/python.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/roots/hints.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <ranges>

namespace kernlint::python {
namespace {

constexpr std::size_t max_call_depth = 200;

struct Barren : llvm::DenseSet<const ast::Function*> {};

/// The frames in which a function was defined. Their variables outlive their call.
struct Closures : llvm::DenseSet<const Frame*> {};

/// Nothing reads the locals of a finished call, so a loop around it need not forget them, nor a
/// root restore them. Drops their writes from the journal, which had `mark` entries at the call.
void retire_frame(Context& cx, const Frame& frame, std::size_t mark) {
  const std::span<const Cells::Entry> slots = frame.variables.slots();
  if (slots.empty() || state_of<Closures>(cx).contains(&frame))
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

Value call_function(Context& cx, Value callee, const Call& call) {
  const Function& function = *callee.as<Function>();
  const bool is_local = function.closure->kind != Frame::Kind::Module;
  if (is_short_of_steps(cx) || (!cx.dialect && state_of<Barren>(cx).contains(function.syntax))) {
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
  Value result;
  const std::int64_t start = cx.steps;
  trace_call(cx, function.syntax->name, call.span,
             [&] { result = result_of(cx, run_body(cx, function, binding.values, call.span)); });
  // A decorator's wrapper also stands around other functions.
  const bool passes_all_on =
      is_local && std::ranges::any_of(function.syntax->parameters, &ast::Parameter::is_variadic);
  if (!cx.dialect && !passes_all_on && cx.busy_at <= start && cx.steps > start + idle_steps)
    state_of<Barren>(cx).insert(function.syntax);
  return result;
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
  if (callee.as<None>())
    assume(cx, Condition::False);
  if (const auto* native = callee.as<Native>()) {
    if (const Value result = native->object->call(cx, callee, call))
      return result;
  }
  const std::string_view name = external_name(callee);
  if (!name.empty() && (cx.library.model(name) || cx.library.is_modelled(name)))
    return call_library(cx, name, call);
  if (cx.dialect && !name.empty())
    announce(cx, {Event::Kind::Foreign, name, {}, {}, call.span});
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
  for (const Frame* frame = cx.frame; frame->kind != Frame::Kind::Module; frame = frame->parent)
    state_of<Closures>(cx).insert(frame);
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

std::uint64_t trail_through(const Context& cx, Span call) {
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
  const llvm::SaveAndRestore call_chain(cx.call_chain, trail_through(cx, call));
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
