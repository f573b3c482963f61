#include "analyzer/python/evaluator/tracing/tracer.h"

#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

DType type_of(Context& cx, Value value) {
  if (!value || (value.as<Unknown>() && !is_array(value)))
    return {};
  return array_type(cx, value).dtype.strong();
}

bool traces_compiled_code(const Context& cx) { return cx.tracer && cx.dialect->is_compiled(); }

bool is_data(Value value) {
  return value.as<Number>() || value.as<Bool>() || value.as<Array>() ||
         (value.as<Unknown>() && external_name(value).empty());
}

std::vector<ir::OpId> operations_of(Context& cx, const Values& values) {
  std::vector<ir::OpId> operations;
  for (const Value value : values) {
    if (is_data(value))
      operations.push_back(operation_of(cx, value));
  }
  return operations;
}

void add_all_buffers(const Tracer& tracer, std::set<ir::BufferId>& buffers) {
  for (std::uint32_t id = 0; id < tracer.body.buffers.size(); ++id)
    buffers.insert(ir::BufferId{id});
}

/// Adds the buffers that code which is given `value` can reach.
void add_buffers(const Tracer& tracer, Value value, std::set<ir::BufferId>& buffers, int depth) {
  constexpr int max_depth = 4;
  if (const auto view = tracer.views.find(value.data); view != tracer.views.end()) {
    buffers.insert(view->second.buffer);
  } else if (const auto* items = value.as<Tuple>(); items && depth < max_depth) {
    for (const Value item : items->items)
      add_buffers(tracer, item, buffers, depth + 1);
  } else if (const auto* held = value.as<Container>(); held && depth < max_depth) {
    add_buffers(tracer, held->contents.value, buffers, depth + 1);
  } else if (const auto* function = value.as<Function>();
             function ? function->closure->kind != Frame::Kind::Module
                      : value.as<Partial>() || value.as<Instance>() || value.as<Mapping>() ||
                            value.as<Choice>() || items || held) {
    add_all_buffers(tracer, buffers);
  }
}

/// The traced values among `operands`, and the subscripts of those that are views.
std::vector<ir::OpId> ingredients_of(const Tracer& tracer, const Values& operands) {
  std::vector<ir::OpId> operations;
  for (const Value operand : operands) {
    const auto view = tracer.views.find(operand.data);
    if (tracer.operations.contains(operand.data) && is_data(operand))
      operations.push_back(tracer.operations.at(operand.data));
    else if (view != tracer.views.end() && view->second.subscripts)
      std::ranges::transform(*view->second.subscripts, std::back_inserter(operations),
                             &ir::Subscript::start);
  }
  return operations;
}

/// The operator that a function of numbers stands for.
std::optional<ir::Operator> operator_of(std::string_view name, const Values& operands) {
  if (operands.empty() || !is_data(operands.back()) || is_array(operands.back()))
    return std::nullopt;
  if ((name == "builtins.int" && operands.size() == 1) ||
      (name.ends_with(".__call__") && operands.size() == 2 && operands.front().as<ScalarType>()))
    return ir::Operator::Cast;
  if (operands.size() != 2 || !is_data(operands.front()) ||
      !is_one_of(name, "builtins.min builtins.max jax.numpy.minimum jax.numpy.maximum"))
    return std::nullopt;
  return is_one_of(name, "builtins.min jax.numpy.minimum") ? ir::Operator::Min : ir::Operator::Max;
}

ir::Operation::Node describe_untraced(Context& cx, Value value) {
  if (cx.tracer->views.contains(value.data))
    return ir::Load{access_of(cx, value, make(cx, Ellipsis{}))};
  const auto* number = value.as<Number>();
  if (number && number->real)
    return ir::Real{*number->real};
  const Size size = number || value.as<Bool>() ? size_if_integer(cx, value) : Size::unknown();
  if (!size.is_unknown())
    return ir::Integer{size};
  const auto* opaque = value.as<Unknown>();
  return ir::Opaque{std::string(opaque && !opaque->name.empty() ? opaque->name : "value")};
}

} // namespace

ir::OpId Tracer::emit(ir::Operation::Node node, DType type, Span span) {
  const auto id = static_cast<ir::OpId>(body.operations.size());
  body.operations.push_back({std::move(node), type, span});
  block.push_back(id);
  return id;
}

ir::Body Tracer::finish() && {
  body.block = std::move(block);
  return std::move(body);
}

ir::OpId operation_of(Context& cx, Value value) {
  if (const auto known = cx.tracer->operations.find(value.data);
      known != cx.tracer->operations.end())
    return known->second;
  return cx.tracer->emit(describe_untraced(cx, value), type_of(cx, value), value.origin);
}

void trace_value(Context& cx, Value value, ir::Operation::Node node, Span span) {
  if (!cx.tracer)
    return;
  const ir::OpId id = cx.tracer->emit(std::move(node), type_of(cx, value), span);
  if (value)
    cx.tracer->operations[value.data] = id;
}

void trace_parameter(Context& cx, Value value, std::string_view name) {
  if (!cx.tracer)
    return;
  cx.tracer->parameters.push_back(value);
  cx.tracer->shared.insert(value.data);
  if (const auto* instance = value.as<Instance>()) {
    for (const auto& [member, cell] : instance->attributes) {
      if (cell.value && !cell.value.as<Instance>())
        trace_parameter(cx, cell.value, concat(name, '.', member));
    }
  } else if (is_array(value))
    trace_buffer(cx, value, name);
  else if (is_data(value))
    trace_value(cx, value, ir::Argument{std::string(name)}, value.origin);
}

void trace_compute(Context& cx, ir::Operator op, const Values& operands, Value result, Span span) {
  if (!cx.tracer || !result || !std::ranges::all_of(operands, is_data))
    return;
  const auto* number = result.as<Number>();
  const auto* flag = result.as<Bool>();
  if ((number && (number->real || number->integer.constant())) ||
      (flag && flag->holds <= Condition::True))
    return;
  trace_value(cx, result, ir::Compute{op, operations_of(cx, operands)}, span);
}

void trace_pure(Context& cx, std::string_view name, const Values& operands, Value result,
                Span span) {
  if (!cx.tracer || !is_data(result) || cx.tracer->operations.contains(result.data) ||
      cx.tracer->views.contains(result.data))
    return;
  const auto* number = result.as<Number>();
  const bool is_operand = std::ranges::count(operands, result.data, &Value::data) > 0;
  if (is_operand || (number && (number->real || number->integer.constant())))
    return;
  if (const auto op = operator_of(name, operands)) {
    trace_value(
        cx, result,
        ir::Compute{
            *op, operations_of(cx, op == ir::Operator::Cast ? Values{operands.back()} : operands)},
        span);
  } else if (!number || number->integer.is_unknown()) {
    const bool is_pure =
        name != "carried" && !is_under(name, "numpy.random") && !is_under(name, "jax.random");
    trace_value(cx, result,
                ir::Opaque{std::string(name),
                           operations_of(cx, operands),
                           {},
                           is_pure ? ir::Opaque::Effect::Pure : ir::Opaque::Effect::Private},
                span);
  }
}

void trace_opaque(Context& cx, std::string_view name, const Values& operands, Value result,
                  Span span) {
  if (!cx.tracer)
    return;
  std::set<ir::BufferId> buffers;
  for (const Value operand : operands) {
    add_buffers(*cx.tracer, operand, buffers, 0);
    // While tracing, a value that we have lost track of may be a reference.
    if (!traces_compiled_code(cx) && operand.as<Unknown>() && external_name(operand).empty() &&
        !name.starts_with("jax.numpy") && !name.starts_with("jax.lax") &&
        !name.starts_with("builtins"))
      add_all_buffers(*cx.tracer, buffers);
  }
  ir::Opaque node{std::string(name),
                  ingredients_of(*cx.tracer, operands),
                  {buffers.begin(), buffers.end()},
                  name == "builtins.print" ? ir::Opaque::Effect::Private
                                           : ir::Opaque::Effect::Order};
  node.is_unmodelled = static_cast<bool>(result);
  trace_value(cx, result, std::move(node), span);
}

void trace_result(Context& cx, const Values& arguments, Value result, Span span) {
  const auto* number = result.as<Number>();
  const bool is_lost = number ? !number->real && number->integer.is_unknown()
                              : result.as<Unknown>() && is_data(result) && !is_array(result);
  // A value from elsewhere is traced where it is used.
  if (traces_compiled_code(cx) && is_lost && result.origin == span &&
      !cx.tracer->operations.contains(result.data) && !cx.tracer->views.contains(result.data))
    trace_value(cx, result, ir::Opaque{"result", ingredients_of(*cx.tracer, arguments)}, span);
}

void trace_write(Context& cx, const Cell& cell, std::string_view name, Value value, Span span) {
  if (!traces_compiled_code(cx) || !is_data(value))
    return;
  if (cx.tracer->loops == 0 && !cx.tracer->has_ids && !value.as<Number>())
    cx.tracer->fixed.push_back(value);
  if (is_array(value) && (!value.as<Array>() || !value.as<Array>()->open))
    return trace_buffer(cx, value, name);
  Tracer& tracer = *cx.tracer;
  if (is_array(value))
    tracer.names.try_emplace(value.data, name);
  const auto next = static_cast<ir::VariableId>(tracer.body.variables.size());
  const auto [entry, is_new] = tracer.variables.try_emplace(&cell, Tracer::Variable{next, nullptr});
  if (is_new)
    tracer.body.variables.emplace_back(name);
  entry->second.last_written = value.data;
  const ir::VariableId variable = entry->second.id;
  tracer.emit(ir::Write{variable, operation_of(cx, value)}, type_of(cx, value), span);
}

Value trace_read(Context& cx, const Cell& cell, Value value, Span span) {
  if (!traces_compiled_code(cx) || !is_data(value) || is_array(value))
    return value;
  const auto variable = cx.tracer->variables.find(&cell);
  if (variable == cx.tracer->variables.end() || variable->second.last_written == value.data)
    return value;
  const ir::VariableId id = variable->second.id;
  // Each read is an operation of its own, while all share one symbol.
  if (const auto* number = value.as<Number>()) {
    size_if_integer(cx, value);
    value = make(cx, *number, value.origin);
  }
  trace_value(cx, value, ir::Read{id}, span);
  return value;
}

ir::Block trace_block(Context& cx, llvm::function_ref<void()> body) {
  if (!cx.tracer) {
    body();
    return {};
  }
  ir::Block outer = std::exchange(cx.tracer->block, {});
  body();
  return std::exchange(cx.tracer->block, std::move(outer));
}

void trace_branch(Context& cx, Value test, ir::Block then, ir::Block otherwise) {
  if (then.empty() && otherwise.empty())
    return;
  const ir::OpId condition =
      test && is_data(test) ? operation_of(cx, test)
                            : cx.tracer->emit(ir::Opaque{"flag"}, dtypes::boolean, test.origin);
  cx.tracer->emit(ir::Branch{condition, std::move(then), std::move(otherwise)}, {}, test.origin);
}

void trace_sometimes(Context& cx, llvm::function_ref<void()> body) {
  trace_branch(cx, {}, trace_block(cx, body), {});
}

void trace_loop(Context& cx, const Range* range, Size counter, ir::Block body, Span span) {
  if (!cx.tracer)
    return;
  ir::Loop loop{.sharing =
                    range && range->is_parallel ? ir::Loop::Sharing::Own : ir::Loop::Sharing::None,
                .body = std::move(body)};
  if (range) {
    loop.range = {counter, operation_of(cx, range->start), operation_of(cx, range->stop),
                  operation_of(cx, range->step)};
  }
  cx.tracer->emit(std::move(loop), {}, span);
}

void trace_call(Context& cx, std::string_view name, Span span, llvm::function_ref<void()> body) {
  ir::Block block = trace_block(cx, body);
  if (!block.empty())
    cx.tracer->emit(ir::Call{std::string(name), std::move(block)}, {}, span);
}

void trace_exit(Context& cx, ir::Exit::Kind kind, Span span) {
  if (cx.tracer)
    cx.tracer->emit(ir::Exit{kind}, {}, span);
}

void trace_assume(Context& cx, Value test, Span span) {
  if (cx.tracer && cx.tracer->operations.contains(test.data))
    cx.tracer->emit(ir::Assume{operation_of(cx, test)}, {}, span);
}

} // namespace kernlint::python
