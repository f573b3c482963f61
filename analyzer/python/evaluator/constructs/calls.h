// Defining and calling functions.
#pragma once

#include "analyzer/python/evaluator/constructs/bind_failure.h"
#include "analyzer/python/evaluator/values/knowledge.h"

namespace kernlint::python {

struct Binding {
  /// One for each parameter.
  Values values;
  std::optional<BindFailure> failure;
};

// binding.cpp

Binding bind(Context& cx, const Function& function, const Call& call);
/// The call that a partial makes when it gets `call`.
Call apply_partial(const Partial& partial, const Call& call);
/// Calls `use` with each callee that `callee` comes down to, past choices and partials.
Value with_callee(Context& cx, Value callee, const Call& call,
                  llvm::function_ref<Value(Value, const Call&)> use);
/// The tuple that items such as `a, *b` make, or a choice of tuples.
Value evaluate_items(Context& cx, const ast::Exprs& items, Span span);
Value evaluate_call(Context& cx, const ast::Call& node, Span span);

// calls.cpp

Value make_function(Context& cx, const ast::Function& syntax);
Value decorate(Context& cx, const ast::Exprs& decorators, Value value);
Value bind_method(Context& cx, Value callee, Value self, Span span);
Value call_value(Context& cx, Value callee, const Call& call);
Value call_with(Context& cx, Value callee, Values arguments, Span span);
/// A call that we do not follow: its arguments escape.
Value call_unknown(Context& cx, Value callee, const Call& call);

/// The `call_chain` of what runs within the call at `call`.
std::uint64_t call_chain_through(const Context& cx, Span call);
/// A new frame for one call of `function`, with nothing bound yet.
Frame& open_frame(Context& cx, const Function& function);
/// Whether a call of it is within the limits of depth and steps.
bool can_follow(Context& cx, const Function& function);
/// Runs the body with a value for each parameter, and gives its ways out.
std::vector<Returned> run_body(Context& cx, const Function& function, const Values& arguments,
                               Span call);
Value result_of(Context& cx, const std::vector<Returned>& returns);

} // namespace kernlint::python
