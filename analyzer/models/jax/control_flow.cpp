// `lax.cond`, `lax.fori_loop` and their kin. Python runs each body once, to trace it, so there is
// no fork of the path here.
#include "analyzer/models/jax/pytree.h"
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/tracing/tracer.h"

namespace kernlint::python {
namespace {

Value cond(Context& cx, const Call& call) {
  if (call.positional.size() < 3 || call.is_open() || !call.keywords.empty())
    return {};
  Values operands = call.after(3).positional;
  for (Value& operand : operands)
    operand = traced(cx, operand);
  Value result;
  const auto arm = [&](std::size_t position) {
    return trace_block(
        cx, [&] { result = call_with(cx, call.argument(position), operands, call.span); });
  };
  ir::Block then = arm(1);
  trace_branch(cx, call.argument(0), std::move(then), arm(2));
  return carried(cx, result);
}

Value fori_loop(Context& cx, const Call& call) {
  const Value lower = call.argument(0, "lower");
  const Value upper = call.argument(1, "upper");
  const Value body = call.argument(2, "body_fun");
  const Value initial = call.argument(3, "init_val");
  if (!lower || !upper || !body || !initial)
    return {};
  trace_counted_loop(cx, {lower, upper, integer(cx, 1)}, call.span, [&](Value counter) {
    call_with(cx, body, {counter, carried(cx, initial)}, call.span);
  });
  return carried(cx, initial);
}

Value while_loop(Context& cx, const Call& call) {
  const Value test = call.argument(0, "cond_fun");
  const Value body = call.argument(1, "body_fun");
  const Value initial = call.argument(2, "init_val");
  if (!test || !body || !initial)
    return {};
  ir::Block block = trace_block(cx, [&] {
    const Value state = carried(cx, initial);
    const Value goes_on = call_with(cx, test, {state}, call.span);
    ir::Block inside = trace_block(cx, [&] { call_with(cx, body, {state}, call.span); });
    trace_branch(cx, goes_on, std::move(inside),
                 trace_block(cx, [&] { trace_exit(cx, ir::Exit::Kind::Break, call.span); }));
  });
  trace_loop(cx, nullptr, {}, std::move(block), call.span);
  return carried(cx, initial);
}

} // namespace

Value traced(Context& cx, Value tree, bool keeps_weak) {
  return map_leaves(cx, tree, [&](Value leaf) {
    if (leaf.as<Native>() || leaf.as<Record>())
      return leaf;
    ArrayType type = array_type(cx, leaf);
    type.backend = Backend::Jax;
    type.dtype = type.dtype.weak && !keeps_weak ? DType() : narrowed_for_jax(type.dtype);
    const Value result = make_array(cx, std::move(type), leaf.origin);
    trace_pure(cx, "carried", {leaf}, result, leaf.origin);
    return result;
  });
}

void trace_counted_loop(Context& cx, const Range& range, Span span,
                        llvm::function_ref<void(Value)> body) {
  const Size counter = cx.sizes.symbol("?");
  ir::Block block = trace_block(
      cx, [&] { body(make(cx, Number{dtypes::int32, counter, {}, Backend::Jax}, span)); });
  trace_loop(cx, &range, counter, std::move(block), span);
}

void add_jax_control_flow(Library& library) {
  library.add("jax.lax", "cond", cond);
  library.add("jax.lax", "fori_loop", fori_loop);
  library.add("jax.lax", "while_loop", while_loop);
}

} // namespace kernlint::python
