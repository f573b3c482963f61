// The buffers and variables of the IR, and the operations that touch them.
#include "analyzer/cpp/evaluator/lowering/emit.h"
#include "analyzer/cpp/evaluator/lowering/lowering.h"
#include "analyzer/cpp/evaluator/memory/memory.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cpp {
namespace {

using Scope = ir::Buffer::Scope;

DType dtype_of(const Context& cx, TypeId type) { return dtype_of(plain(cx.unit, type)); }

/// The number of elements in the memory that the launch gives each block.
Size dynamic_length(Context& cx, std::int64_t element_bytes) {
  const Size bytes = cx.lowering->dynamic_bytes;
  // No bytes hold no elements, even of a type whose size is not known.
  if (element_bytes == 0 && holds_at_launch(cx, bytes, 0, [](Size a, Size b) { return a == b; }))
    return 0;
  return floor_divide(bytes, element_bytes);
}

ir::Buffer describe(Context& cx, const Allocation& allocation, std::int64_t unit, DType element) {
  const Lowering& lowering = *cx.lowering;
  const std::string& name =
      lowering.names.contains(&allocation) ? lowering.names.at(&allocation) : allocation.name;
  const Scope scope = allocation.is_local                    ? Scope::Unknown
                      : allocation.memory == Memory::Shared  ? Scope::Block
                      : allocation.memory == Memory::Private ? Scope::Thread
                                                             : Scope::Launch;
  ir::Buffer buffer{name.empty() ? "?" : name,
                    element,
                    allocation.shape,
                    scope,
                    allocation.origin,
                    allocation.is_dynamic,
                    unit == 0 ? allocation.element_bytes : unit,
                    allocation.is_constant ? Contents::Filled : Contents::Unknown,
                    allocation.layout};
  const bool is_flat =
      allocation.shape && allocation.shape->size() == 1 && allocation.element_bytes > 0;
  if (allocation.is_dynamic)
    buffer.shape = Shape{dynamic_length(cx, buffer.element_bytes)};
  else if (unit != 0 && is_flat)
    buffer.shape = Shape{floor_divide(allocation.shape->front() * allocation.element_bytes, unit)};
  else if (unit != 0)
    buffer.shape.reset();
  return buffer;
}

ir::BufferId buffer_for(Context& cx, Allocation* allocation, std::int64_t unit, DType element) {
  Lowering& lowering = *cx.lowering;
  std::vector<ir::Buffer>& buffers = lowering.body.buffers;
  unit = allocation && unit != allocation->element_bytes ? unit : 0;
  const auto [entry, is_new] =
      lowering.buffers.try_emplace({allocation, unit}, static_cast<ir::BufferId>(buffers.size()));
  if (is_new)
    buffers.push_back(allocation ? describe(cx, *allocation, unit, element)
                                 : ir::Buffer{"?", element, {}, Scope::Unknown});
  return entry->second;
}

ir::Access access_to(Context& cx, const Place& place, TypeId type) {
  ir::Access access{buffer_for(cx, place.allocation, place.unit, dtype_of(cx, type)),
                    {},
                    place.is_volatile || cx.unit[type].is_volatile};
  if (place.allocation && place.subscripts) {
    access.subscripts.emplace();
    for (const auto [axis, subscript] : llvm::enumerate(*place.subscripts)) {
      const bool is_field = (place.field_axes >> (axis % 32) & 1U) != 0;
      access.subscripts->push_back(
          {.start = operation_of(cx, subscript),
           .kind = is_field ? ir::Subscript::Kind::Field : ir::Subscript::Kind::Index});
    }
  }
  return access;
}

/// A pointer's variable holds its offset.
Value offset_of(const Value& pointer) {
  const std::optional<Values>& subscripts = pointer.as<Pointer>()->place->subscripts;
  return subscripts && subscripts->size() == 1 ? subscripts->front() : Value();
}

/// The `add` of `atomicAdd_block`, of `atomic_fetch_add` and of `atomic_add_fetch`.
std::string function_of(llvm::StringRef name) {
  for (const llvm::StringRef prefix : {"atomic", "_", "fetch_"})
    name.consume_front(prefix);
  return name.split('_').first.lower();
}

} // namespace

Value emit_load(Context& cx, const Place& place, TypeId type, Span span) {
  return emit(cx, ir::Load{access_to(cx, place, type)}, dtype_of(cx, type), span);
}

void emit_store(Context& cx, const Place& place, const Value& value, TypeId type, Span span) {
  if (!cx.lowering)
    return;
  const ir::OpId stored = operation_of(cx, value, dtype_of(cx, type));
  emit(cx, ir::Store{access_to(cx, place, type), stored}, {}, span);
}

Value emit_read(Context& cx, const Place& place, Value value, TypeId type, Span span) {
  const auto* pointer = value.as<Pointer>();
  if (!cx.lowering || !place.fields.empty() || value.constant() ||
      !cx.lowering->variables.contains(place.cell) || (pointer && !pointer->place->is_joined))
    return value;
  const Value read =
      emit(cx, ir::Read{cx.lowering->variables.at(place.cell)}, dtype_of(cx, type), span);
  if (!pointer)
    return {value.data, value.origin, read.op};
  Place moved = *pointer->place;
  moved.subscripts = Values{read};
  moved.is_joined = false;
  return {Pointer{add_place(cx, std::move(moved))}, value.origin};
}

void emit_write(Context& cx, const Place& place, const Value& value, TypeId type, Span span) {
  if (!cx.lowering || !place.fields.empty() ||
      (plain(cx.unit, type).kind == Type::Kind::Record && !is_small_float(cx.unit, type)))
    return;
  if (!cx.lowering->variables.contains(place.cell)) {
    const VariableId variable = cx.cells[static_cast<std::size_t>(place.cell)].variable;
    cx.lowering->variables[place.cell] = new_variable(cx, cx.unit[variable].name);
  }
  const ir::OpId written =
      operation_of(cx, value.as<Pointer>() ? offset_of(value) : value, dtype_of(cx, type));
  emit(cx, ir::Write{cx.lowering->variables.at(place.cell), written}, {}, span);
}

Value emit_atomic(Context& cx, std::string_view update, const Value& address, const Value& operand,
                  TypeId type, Span span, bool is_for_block) {
  const Place& place = *target_of(cx, address);
  touch(cx, place, span, true);
  forget(cx, place);
  if (!cx.lowering || place.cell != CellId::None)
    return emit_opaque(cx, update, {operand}, type, span);
  const ir::OpId value = operation_of(cx, operand, dtype_of(cx, type));
  return emit(cx, ir::Atomic{function_of(update), access_to(cx, place, type), value, is_for_block},
              dtype_of(cx, type), span);
}

Value emit_opaque(Context& cx, std::string_view what, const Values& operands, TypeId type,
                  Span span, ir::Opaque::Effect effect) {
  if (!cx.lowering)
    return {Unknown(), span};
  ir::Opaque opaque{.what = std::string(what), .effect = effect};
  for (const Value& operand : operands) {
    if (Allocation* allocation = allocation_of(operand))
      opaque.buffers.push_back(buffer_for(
          cx, allocation, operand.as<Pointer>() ? operand.as<Pointer>()->place->unit : 0, {}));
    else if (operand.op || operand.as<Integer>() || effect == ir::Opaque::Effect::Pure)
      opaque.operands.push_back(operation_of(cx, operand));
  }
  return emit(cx, std::move(opaque), dtype_of(cx, type), span);
}

} // namespace kernlint::cpp
