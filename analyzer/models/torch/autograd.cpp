// `torch.autograd.Function`, whose `forward` hands sizes and tensors to its `backward`, and the
// `forward` of a `torch.nn.Module`.
#include "analyzer/models/torch/torch.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/paths.h"

namespace kernlint::torch {
namespace {

/// There is a gradient for each result. A wrapper that walks its `*args` needs their number.
void call_backward(Context& cx, Value backward, Value context, Value result, Span span) {
  const auto* choice = result.as<Choice>();
  const auto* several = (choice ? choice->alternatives.front().value : result).as<Tuple>();
  const auto* function = backward.as<Function>();
  Call call{.positional = {context},
            .span = span,
            .more_positional = !function || std::ranges::none_of(function->syntax->parameters,
                                                                 &ast::Parameter::is_variadic)};
  if (!call.more_positional)
    std::generate_n(std::back_inserter(call.positional), several ? several->items.size() : 1,
                    [&] { return unknown(cx, span); });
  call_value(cx, backward, call);
}

/// An instance of the class itself serves as `ctx`.
Value apply(Context& cx, const Call& call) {
  const Value type = call.argument(0);
  const Value forward = type.as<Class>() ? find_member(cx, type, "forward") : Value();
  if (!forward || find_member(cx, type, "setup_context"))
    return {};
  const Value context = make(cx, Instance{.type = type, .opened = {none(cx), cx.path}}, call.span);
  Call with_context = call;
  with_context.positional.front() = context;
  note_progress(cx);
  const Value result = call_value(cx, forward, with_context);
  note_progress(cx);
  // A caller in another file matters to it only with sizes of its own.
  const bool matters = !cx.outermost.file || cx.outermost.file == type.origin.file ||
                       std::ranges::any_of(call.positional, [&](Value one) {
                         const auto shape =
                             one.as<Array>() ? array_type(cx, one).shape : std::nullopt;
                         return shape && element_count(*shape).constant();
                       });
  if (const Value backward = matters ? find_member(cx, type, "backward") : Value())
    keeping_path(cx, [&] { call_backward(cx, backward, context, result, call.span); });
  return result;
}

/// Calling a module runs its `forward`. Hooks are left out.
Value call_module(Context& cx, const Call& call) {
  return call_value(cx, attribute(cx, call.argument(0), "forward", call.span), call.after(1));
}

Value save_for_backward(Context& cx, const Call& call) {
  const Tuple saved{call.after(1).positional, call.more_positional};
  set_attribute(cx, call.argument(0), "saved_tensors", make(cx, saved, call.span));
  return none(cx, call.span);
}

} // namespace

void add_autograd(Library& library) {
  constexpr std::string_view base = "torch.autograd.Function torch.autograd.function.Function";
  library.add(base, "apply", apply);
  library.add(base, "save_for_backward", save_for_backward);
  library.add(base, "mark_non_differentiable mark_dirty set_materialize_grads", do_nothing);
  library.add("torch.nn.Module", "__call__", call_module);
  library.add("torch.amp torch.cuda.amp", "custom_fwd custom_bwd", pass_through);
  library.add("torch.compiler", "disable", pass_through);
}

} // namespace kernlint::torch
