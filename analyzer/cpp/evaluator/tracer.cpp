#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::cpp {
namespace {

DType dtype_of(const Context& cx, TypeId type) { return dtype_of(plain(cx.unit, type)); }

ir::BufferId buffer_for(Context& cx, const Allocation* allocation, DType element) {
  std::vector<ir::Buffer>& buffers = cx.trace->body.buffers;
  const auto [entry, is_new] =
      cx.trace->buffers.try_emplace(allocation, static_cast<ir::BufferId>(buffers.size()));
  if (is_new) {
    const Memory memory = allocation ? allocation->memory : Memory::Unknown;
    buffers.push_back({allocation && !allocation->name.empty() ? allocation->name : "?", element,
                       allocation ? allocation->shape : std::nullopt,
                       memory == Memory::Shared    ? ir::Buffer::Scope::Block
                       : memory == Memory::Private ? ir::Buffer::Scope::Thread
                                                   : ir::Buffer::Scope::Launch});
  }
  return entry->second;
}

} // namespace

void record_kernel(Context& cx, ir::Kernel kernel, Span extent, Side side,
                   llvm::function_ref<void(ir::Kernel&)> body) {
  Trace trace{kernel.framework, kernel.name, kernel.launch ? kernel.launch->span : Span()};
  State host = cx.state;
  {
    const llvm::SaveAndRestore<Trace*> tracing(cx.trace, &trace);
    const llvm::SaveAndRestore<Side> moving(cx.side, side);
    const llvm::SaveAndRestore<std::int64_t> budget(cx.steps, 0);
    const llvm::SaveAndRestore<bool> exhaustion(cx.is_exhausted, false);
    in_scope(cx, [&] { body(kernel); });
    if (cx.is_exhausted)
      kernel.skipped = "evaluation ran out of steps";
  }
  // A kernel on the host may write what it captured by reference. Its end never ends the host.
  std::swap(cx.state, host);
  host.events = cx.state.events;
  if (side != Side::Device)
    join_into(cx, cx.state, host);
  if (cx.is_undecided)
    kernel.skipped = "it stands under an `if constexpr` in a template that is not instantiated";
  kernel.body = std::move(trace.body);
  cx.covered.insert(extent);
  cx.facts.kernels.push_back(std::move(kernel));
}

void record_skipped(Context& cx, ir::Kernel kernel, Span extent, std::string reason) {
  kernel.skipped = std::move(reason);
  cx.covered.insert(extent);
  cx.facts.kernels.push_back(std::move(kernel));
}

std::string damage_of(const Unit& unit, const Function& function) {
  // What a missing header would declare is opaque, as any function out of sight is. With no header
  // to blame, an unknown name may be one of the framework's that the model lacks.
  const Node& body = unit[function.body];
  const bool lacks_header = std::ranges::count(unit.includes, false, &Include::is_found) > 0;
  const auto is_lost = [&](NodeId id) { return unit[id].kind == Node::Kind::Lost; };
  const bool is_unread =
      lacks_header ? !body.children.empty() && std::ranges::all_of(body.children, is_lost)
                   : contains(unit, body, [](const Node& node) { return node.is_damaged; });
  if (!function.is_damaged && function.body != NodeId::None && !is_unread)
    return {};
  const Problem* problem = first_problem(unit, function.extent);
  if (!problem || !unit.span(problem->range))
    return function.body == NodeId::None ? "its body is not in sight"
                                         : "its declaration cannot be read";
  return concat("line ", unit.span(problem->range).start().line,
                " cannot be read: ", problem->message);
}

ir::Kernel::Parameter describe_parameter(const Context& cx, VariableId id, const Value& value) {
  const Variable& variable = cx.unit[id];
  const Type& type = plain(cx.unit, variable.type);
  const Allocation* allocation = allocation_of(value);
  const DType element =
      dtype_of(type.kind == Type::Kind::Pointer
                   ? element_of(cx.unit, variable.type)
                   : plain(cx.unit, alias_of(cx.unit, variable.type, "value_type")));
  std::string text = type.spelling.empty() ? "?" : type.spelling;
  if (const auto constant = value.constant())
    text = concat(*constant);
  else if (element.is_known())
    text = ir::describe_array(element, allocation ? allocation->shape : std::nullopt);
  else if (is_arithmetic(type))
    text = to_string(dtype_of(type));
  return {variable.name.empty() ? "_" : variable.name, std::move(text)};
}

std::vector<Argument> trace_parameters(Context& cx, const Function& function,
                                       std::vector<Argument> arguments, ir::Kernel& kernel) {
  arguments.resize(function.parameters.size());
  for (auto [id, argument] : llvm::zip(function.parameters, arguments)) {
    const Variable& parameter = cx.unit[id];
    if (argument.value.as<Unknown>() && is_arithmetic(cx.unit[parameter.type]))
      argument.value =
          emit(cx, ir::Argument{parameter.name}, dtype_of(cx.unit[parameter.type]), {});
    kernel.parameters.push_back(describe_parameter(cx, id, argument.value));
  }
  return arguments;
}

Value emit(Context& cx, ir::Operation::Node node, DType type, Span span) {
  if (!cx.trace || !cx.state.is_reachable)
    return {Unknown(), span};
  std::vector<ir::Operation>& operations = cx.trace->body.operations;
  const auto id = static_cast<ir::OpId>(operations.size());
  operations.push_back({std::move(node), type, span});
  cx.trace->block->push_back(id);
  return {Unknown(), span, id};
}

ir::OpId operation_of(Context& cx, const Value& value, DType type) {
  if (value.op)
    return *value.op;
  const llvm::SaveAndRestore<bool> always(cx.state.is_reachable, true);
  ir::Operation::Node node = ir::Opaque{"value"};
  if (value.as<Integer>())
    node = ir::Integer{value.size()};
  else if (const auto* real = value.as<Real>())
    node = ir::Real{real->number};
  return emit(cx, std::move(node), type, value.origin).op.value_or(ir::OpId());
}

ir::Block trace_block(Context& cx, llvm::function_ref<void()> body) {
  ir::Block block;
  ir::Block* outer = cx.trace ? std::exchange(cx.trace->block, &block) : nullptr;
  body();
  if (outer)
    cx.trace->block = outer;
  return block;
}

ir::VariableId new_variable(Context& cx, std::string name) {
  cx.trace->body.variables.push_back(std::move(name));
  return static_cast<ir::VariableId>(cx.trace->body.variables.size() - 1);
}

ir::Access access_to(Context& cx, const Place& place, DType element) {
  ir::Access access{buffer_for(cx, place.allocation, element)};
  if (place.allocation && place.subscripts) {
    access.subscripts.emplace();
    for (const Value& subscript : *place.subscripts)
      access.subscripts->push_back({operation_of(cx, subscript)});
  }
  return access;
}

Value parallel_id(Context& cx, std::string name, ir::ParallelId::Level level, std::uint32_t axis,
                  Size start, Size stop) {
  Value id = fresh_integer(cx, std::move(name), {range_of(start).low, range_of(stop - 1).high});
  id.op = emit(cx, ir::ParallelId{level, axis, id.size()}, {}, {}).op;
  return id;
}

Value trace_load(Context& cx, const Place& place, TypeId type, Span span) {
  if (!cx.trace)
    return {Unknown(), span};
  return emit(cx, ir::Load{access_to(cx, place, dtype_of(cx, type))}, dtype_of(cx, type), span);
}

void trace_store(Context& cx, const Place& place, const Value& value, TypeId type, Span span) {
  if (!cx.trace)
    return;
  const DType element = dtype_of(cx, type);
  const ir::OpId stored = operation_of(cx, value, element);
  emit(cx, ir::Store{access_to(cx, place, element), stored}, {}, span);
}

Value trace_read(Context& cx, const Place& place, Value value, TypeId type, Span span) {
  if (cx.trace && place.fields.empty() && !value.constant() &&
      cx.trace->variables.contains(place.cell))
    value.op = emit(cx, ir::Read{cx.trace->variables.at(place.cell)}, dtype_of(cx, type), span).op;
  return value;
}

void trace_write(Context& cx, const Place& place, const Value& value, TypeId type, Span span) {
  const Type::Kind kind = plain(cx.unit, type).kind;
  if (!cx.trace || !place.fields.empty() || kind == Type::Kind::Pointer ||
      kind == Type::Kind::Record)
    return;
  if (!cx.trace->variables.contains(place.cell)) {
    const VariableId variable = cx.cells[static_cast<std::size_t>(place.cell)].variable;
    cx.trace->variables[place.cell] = new_variable(cx, cx.unit[variable].name);
  }
  emit(cx,
       ir::Write{cx.trace->variables.at(place.cell), operation_of(cx, value, dtype_of(cx, type))},
       {}, span);
}

Value trace_atomic(Context& cx, std::string_view update, const Value& address, const Value& operand,
                   TypeId type, Span span) {
  const Place& place = *target_of(cx, address);
  touch(cx, place, span, true);
  poke(cx, place, {});
  if (!cx.trace || place.cell != CellId::None)
    return trace_opaque(cx, update, {operand}, type, span);
  const DType element = dtype_of(cx, type);
  const ir::OpId value = operation_of(cx, operand, element);
  return emit(cx, ir::Atomic{std::string(update), access_to(cx, place, element), value}, element,
              span);
}

Value trace_opaque(Context& cx, std::string_view what, const Values& operands, TypeId type,
                   Span span) {
  if (!cx.trace)
    return {Unknown(), span};
  ir::Opaque opaque{std::string(what)};
  for (const Value& operand : operands) {
    if (const Allocation* allocation = allocation_of(operand))
      opaque.buffers.push_back(buffer_for(cx, allocation, {}));
    else if (operand.op || operand.as<Integer>())
      opaque.operands.push_back(operation_of(cx, operand));
  }
  return emit(cx, std::move(opaque), dtype_of(cx, type), span);
}

} // namespace kernlint::cpp
