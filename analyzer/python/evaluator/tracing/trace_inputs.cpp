// What a kernel's threads differ in, and what they have in common.
#include "analyzer/ir/walk.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/paths.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::python {
namespace {

void add_symbol(Size size, std::set<AtomId>& inputs) {
  if (const auto symbol = size.atom())
    inputs.insert(*symbol);
}

void add_symbols(const OpenShape* shape, std::set<AtomId>& inputs) {
  if (!shape)
    return;
  add_symbol(shape->rank, inputs);
  add_symbol(shape->count.value_or(0), inputs);
  for (const auto& [axis, extent] : shape->axes)
    add_symbol(extent, inputs);
  add_symbols(shape->parent, inputs);
}

void add_symbols(Value value, std::set<AtomId>& inputs, int depth) {
  constexpr int max_depth = 3;
  if (const auto* number = value.as<Number>()) {
    add_symbol(number->integer, inputs);
  } else if (const auto* array = value.as<Array>()) {
    std::ranges::for_each(array->shape, [&](Size extent) { add_symbol(extent, inputs); });
    add_symbols(array->open, inputs);
  } else if (const auto* opaque = value.as<Unknown>(); opaque && depth < max_depth) {
    add_symbol(opaque->number.value_or(0), inputs);
    add_symbols(opaque->shape, inputs);
    if (opaque->answers && !opaque->is_external) {
      for (const auto& [name, part] : opaque->answers->parts)
        add_symbols(part, inputs, depth + 1);
    }
  } else if (const auto* items = value.as<Tuple>(); items && depth < max_depth) {
    std::ranges::for_each(items->items, [&](Value item) { add_symbols(item, inputs, depth + 1); });
  } else if (const auto* native = value.as<Native>()) {
    add_symbols(native->object->array(), inputs, depth + 1);
  }
}

/// An array whose rank was not known gets as many axes as its subscripts use.
void complete_shape(Tracer& tracer, Value array) {
  const auto view = tracer.views.find(array.data);
  const OpenShape* open = array.as<Unknown>() ? array.as<Unknown>()->shape
                          : array.as<Array>() ? array.as<Array>()->open
                                              : nullptr;
  if (!open || view == tracer.views.end() || !view->second.subscripts ||
      !view->second.subscripts->empty())
    return;
  ir::Buffer& buffer = tracer.body.buffers[ir::index_of(view->second.buffer)];
  std::int64_t rank = 0;
  for (const ir::Operation& operation : tracer.body.operations) {
    if (const ir::Access* access = ir::access_of(operation);
        access && access->buffer == view->second.buffer && access->subscripts)
      rank = std::max(rank, std::ssize(*access->subscripts));
  }
  Shape shape;
  for (std::int64_t axis = 0; axis < rank; ++axis) {
    const std::int64_t from_end = axis - open->rank.constant().value_or(0);
    const auto asked = open->axes.find(open->axes.contains(axis) ? axis : from_end);
    shape.push_back(asked == open->axes.end() ? Size::unknown() : asked->second);
  }
  if (!buffer.shape && !std::ranges::all_of(shape, &Size::is_unknown))
    buffer.shape = std::move(shape);
}

} // namespace

Size trace_id(Context& cx, ir::ParallelId id, std::string name) {
  id.symbol = cx.sizes.symbol(name, {range_of(id.start).low, range_of(id.stop - 1).high});
  cx.tracer->emit(id, dtypes::int32, {});
  cx.tracer->has_ids = true;
  return cx.tracer->builtins[std::move(name)] = id.symbol;
}

Size new_input(Context& cx, std::string name, Interval range) {
  const Size symbol = cx.sizes.symbol(std::move(name), range);
  add_symbol(symbol, cx.tracer->body.inputs);
  return symbol;
}

void share_variables(Context& cx) {
  if (!cx.tracer)
    return;
  cx.tracer->has_parallel_loop = true;
  if (cx.tracer->has_ids)
    return;
  for (const auto& [name, cell] : cx.frame->variables)
    cx.tracer->shared.insert(cell.value.data);
}

void list_inputs(Context& cx) {
  ir::Body& body = cx.tracer->body;

  for (const Value parameter : cx.tracer->parameters) {
    const auto made = cx.tracer->operations.find(parameter.data);
    auto* argument = made == cx.tracer->operations.end()
                         ? nullptr
                         : std::get_if<ir::Argument>(
                               &body.operations[static_cast<std::size_t>(made->second)].node);
    const auto* number = parameter.as<Number>();
    const auto* opaque = parameter.as<Unknown>();
    if (argument && (parameter.as<Bool>() || (number && number->dtype.is_integer())))
      argument->value = size_if_integer(cx, parameter);
    else if (argument && opaque && opaque->number)
      argument->value = *opaque->number;

    add_symbols(parameter, body.inputs, 0);
  }
  for (const Value value : cx.tracer->fixed)
    add_symbols(value.as<Unknown>() ? value.as<Unknown>()->shape
                : value.as<Array>() ? value.as<Array>()->open
                                    : nullptr,
                body.inputs);
  if (cx.dialect->is_compiled()) {
    for (const Value array : llvm::concat<const Value>(cx.tracer->parameters, cx.tracer->fixed))
      complete_shape(*cx.tracer, array);
  }
}

std::vector<Size> assumptions_here(Context& cx) {
  std::vector<Size> assumptions;
  for (const auto& [polynomial, flags] : cx.knowledge.equalities) {
    for (const auto& [offset, flag] : flags) {
      if (decide(cx, flag) == Truth::Yes)
        assumptions.insert(assumptions.end(), {polynomial + offset, 0 - polynomial - offset});
    }
  }
  for (const auto& [polynomial, flags] : cx.knowledge.orders) {
    for (const auto& [offset, flag] : flags) {
      if (const Truth is_negative = decide(cx, flag); is_negative != Truth::Maybe)
        assumptions.push_back(is_negative == Truth::Yes ? -1 - polynomial - offset
                                                        : polynomial + offset);
    }
  }
  // Whatever a kernel takes as a size is an integer.
  for (const auto& [difference, flag] : cx.knowledge.real_orders) {
    if (const Truth is_negative = decide(cx, flag); is_negative != Truth::Maybe)
      assumptions.push_back(is_negative == Truth::Yes ? -1 - difference : difference);
  }
  return assumptions;
}

} // namespace kernlint::python
