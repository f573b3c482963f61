// The functions that kernels call.
#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/frameworks/pallas/tracing.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

namespace kernlint::pallas {
namespace {

constexpr std::string_view with_triton = "jax.experimental.pallas jax.experimental.pallas.triton";
/// The extent of the axis that the call asks about.
Size grid_extent(Context& cx, const Call& call) {
  auto* tracing = dynamic_cast<Tracing*>(cx.dialect);
  const auto axis = as_constant(cx, call.argument(0, "axis"));
  if (!tracing || !cx.tracer)
    return Size::unknown();
  const Launch& launch = tracing->launch;
  const bool is_beyond = launch.grid && axis >= std::ssize(*launch.grid);
  tracing->note(cx, call.span,
                is_beyond ? std::optional(GridAxis{call.span, *axis, launch.grid->size(),
                                                   launch.grid_span.or_else(launch.span)})
                          : std::nullopt);
  return launch.grid && axis >= 0 && !is_beyond ? (*launch.grid)[*axis] : Size::unknown();
}

Value program_id(Context& cx, const Call& call) {
  grid_extent(cx, call);
  const auto axis = as_constant(cx, call.argument(0, "axis"));
  const std::string name = axis ? concat("program_id(", *axis, ')') : "?";
  const bool is_defined = cx.tracer && cx.tracer->builtins.contains(name);
  return make(cx,
              Number{dtypes::int32,
                     is_defined ? cx.tracer->builtins.at(name) : fresh_extent(cx, name),
                     {},
                     Backend::Jax},
              call.span);
}

Value ceiling_division(Context& cx, const Call& call) {
  if (call.positional.size() != 2)
    return {};
  const auto apply = [&](ast::BinaryOp op, Value left, Value right) {
    return binary(cx, op, left, right, call.span);
  };
  const Value divisor = call.argument(1);
  const Value rounded = apply(ast::BinaryOp::Subtract,
                              apply(ast::BinaryOp::Add, call.argument(0), divisor), integer(cx, 1));
  const Value result = apply(ast::BinaryOp::FloorDivide, rounded, divisor);
  if (result.as<Unknown>())
    as_size(cx, result);
  return result;
}

Value window(Context& cx, const Call& call) {
  const Value start = call.argument(0, "start");
  const Value size = call.argument(1, "size");
  if (!start || start.as<None>())
    return call_with(cx, external(cx, "builtins.slice"), {none(cx)}, call.span);
  Record record{window_record,
                {{"start", start}, {"size", size}, {"stride", call.argument(2, "stride")}}};
  if (is_absent(size))
    record.fields = {{"start", integer(cx, 0)}, {"size", start}};
  return make(cx, std::move(record), call.span);
}

void run_traced_branch(Context& cx, Value condition, Value body, Span span) {
  const auto* function = body.as<Function>();
  const bool is_traced = array_type(cx, condition).backend == Backend::Jax;
  ir::Block block = trace_block(cx, [&] {
    const Binding binding = function ? bind(cx, *function, {}) : Binding();
    if (!function || !is_traced || binding.failure || !can_follow(cx, *function)) {
      call_with(cx, body, {}, span);
      return;
    }
    const Condition scope = cx.path;
    trace_call(cx, function->syntax->name, span, [&] {
      record_returns(cx, *function->syntax, run_body(cx, *function, binding.values, span), scope,
                     span, true);
    });
  });
  trace_branch(cx, condition, std::move(block), {});
}

Value when(Context& cx, const Call& made) {
  if (!made.argument(0))
    return {};
  const auto decorator = [condition = made.argument(0), span = made.span](Context& inner,
                                                                          const Call& call) {
    const Value body = call.argument(0);
    // A Python bool is tested on the spot.
    if (body && condition.as<Bool>())
      branch(
          inner, is_true(inner, condition), {}, [&] { call_with(inner, body, {}, span); }, [] {});
    else if (body)
      keeping_path(inner, [&] { run_traced_branch(inner, condition, body, span); });
    return none(inner, call.span);
  };
  return modelled_function(cx, decorator, made.span);
}

Value loop(Context& cx, const Call& made) {
  if (made.positional.size() != 2)
    return {};
  const auto decorator = [made](Context& inner, const Call& call) {
    const Value step = made.keyword("step");
    const Value carry = made.keyword("init_carry");
    const Range range{made.argument(0), made.argument(1), step ? step : integer(inner, 1)};
    trace_counted_loop(inner, range, made.span, [&](Value counter) {
      Values arguments{counter};
      if (!is_absent(carry))
        arguments.push_back(carried(inner, carry));
      call_with(inner, call.argument(0) ? call.argument(0) : unknown(inner), arguments, made.span);
    });
    return carry ? carried(inner, carry) : none(inner, call.span);
  };
  return modelled_function(cx, decorator, made.span);
}

Value run_scoped(Context& cx, const Call& call) {
  if (call.positional.empty())
    return {};
  Call scoped = call.after(1);
  std::erase_if(scoped.keywords,
                [](const Keyword& keyword) { return keyword.name == "collective_axes"; });
  for (Value& type : scoped.positional)
    type = refs_for(cx, type, {}, "scoped");
  for (Keyword& keyword : scoped.keywords)
    keyword.value = refs_for(cx, keyword.value, {}, std::string(keyword.name));
  return call_value(cx, call.argument(0), scoped);
}

/// `load(ref, index)` and `store(ref, index, value)`; Triton's take `ref.at[index]` instead. With a
/// mask, only some of the elements are touched.
Value load_or_store(Context& cx, const Call& call) {
  const bool stores = last_part(call.name) == "store";
  const bool has_index = !is_under(call.name, "jax.experimental.pallas.triton");
  const Value ref = call.argument(0);
  const Value given = has_index ? call.argument(1, "idx") : Value();
  const Value index = is_absent(given) ? make(cx, Ellipsis{}) : given;
  const Value value = call.argument(has_index ? 2 : 1, "val");
  if (!ref || (stores && !value))
    return {};
  Value result = none(cx, call.span);
  const auto access = [&] {
    if (stores)
      store_item(cx, ref, index, value, call.span);
    else
      result = subscript(cx, ref, index, call.span);
  };
  if (const Value mask = call.keyword("mask"); is_absent(mask))
    access();
  else
    trace_branch(cx, mask, trace_block(cx, access), {});
  return result;
}

Value atomic(Context& cx, const Call& call) {
  if (call.positional.size() < 3 || !is_array(call.argument(0)) || !cx.tracer ||
      call.keyword("mask"))
    return {};
  const Value old = make_array(
      cx, {.dtype = array_type(cx, call.argument(0)).dtype, .backend = Backend::Jax}, call.span);
  trace_atomic(cx, call.name.substr(call.name.rfind('_') + 1), call.argument(0), call.argument(1),
               call.argument(2), old, call.span);
  return old;
}

} // namespace

void add_intrinsics(Library& library) {
  library.add(pl, "program_id", program_id);
  library.add(pl, "num_programs", [](Context& cx, const Call& call) {
    return integer(cx, grid_extent(cx, call), call.span);
  });
  library.add(pl, "cdiv", ceiling_division);
  library.add(pl, "next_power_of_2", [](Context& cx, const Call& call) {
    return integer(cx, cx.sizes.symbol("?", {.low = 1}), call.span);
  });
  library.add(pl, "ds dslice", window);
  library.add(with_triton, "multiple_of max_contiguous", pass_through);
  library.add(pl, "when", when);
  library.add(pl, "loop", loop);
  library.add("jax.experimental.pallas jax.experimental.pallas.tpu", "run_scoped", run_scoped);
  library.add(with_triton, "load store", load_or_store);
  library.add(with_triton,
              "atomic_add atomic_max atomic_min atomic_and atomic_or atomic_xor atomic_xchg",
              atomic);
  library.add(with_triton, "dot", [](Context& cx, const Call& call) {
    if (call.positional.size() != 2 || call.keyword("trans_a") || call.keyword("trans_b"))
      return make_array(cx, {.backend = Backend::Jax}, call.span);
    const auto shape =
        array_type(cx, matrix_product(cx, call.argument(0), call.argument(1), call.span)).shape;
    return make_array(cx, {.shape = shape, .backend = Backend::Jax}, call.span);
  });
  library.add(pl, "debug_print", do_nothing);
}

} // namespace kernlint::pallas
