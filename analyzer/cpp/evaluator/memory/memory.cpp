#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/cpp/evaluator/memory/extents.h"
#include "analyzer/cpp/evaluator/memory/lost_locals.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::cpp {
namespace {

template <typename Cells>
auto find_cell(Cells& cells, CellId id) {
  return std::ranges::lower_bound(cells, id, {}, &std::pair<CellId, Value>::first);
}

Value with_field(Context& cx, const Value& whole, std::span<const VariableId> path,
                 const Value& value) {
  if (path.empty())
    return value;
  Fields fields = whole.as<Object>() ? *whole.as<Object>()->fields : Fields();
  fields[path.front()] = with_field(cx, fields[path.front()], path.subspan(1), value);
  return make_object(cx, std::move(fields), whole.origin);
}

std::string name_of(const Context& cx, const Place& place) {
  const VariableId variable = place.fields.empty()
                                  ? cx.cells[static_cast<std::size_t>(place.cell)].variable
                                  : place.fields.back();
  return variable == VariableId::None ? "?" : cx.unit[variable].name;
}

const Place* add_cell(Context& cx, Cell cell, const Value& value) {
  cx.cells.push_back(cell);
  const Place* place = add_place(cx, {.cell = static_cast<CellId>(cx.cells.size() - 1)});
  poke(cx, *place, value);
  return place;
}

Shape array_shape(Context& cx, TypeId type) {
  Shape shape;
  for (const Type* level = &cx.unit[type]; level->kind == Type::Kind::Array;
       level = &cx.unit[level->element])
    shape.push_back(level->count >= 0 ? level->count : evaluate(cx, cx.unit[level->length]).size());
  return shape;
}

/// Arrays, and variables that threads share, are allocations and not cells.
const Place* place_in_memory(Context& cx, const Variable& variable) {
  Memory memory = Memory::Unknown;
  for (const Mark& mark : variable.marks)
    memory = cx.library.memory_marks.contains(mark.name) ? cx.library.memory_marks.at(mark.name)
                                                         : memory;
  if (memory == Memory::Unknown && cx.unit[variable.type].kind != Type::Kind::Array)
    return nullptr;
  if (memory == Memory::Unknown && variable.storage == Variable::Storage::Local &&
      (cx.side != Side::Host || cx.lowering))
    memory = Memory::Private;
  else if (memory == Memory::Unknown && cx.side == Side::Host)
    memory = Memory::Host;
  // On the host, the name of a device variable is a token for the runtime, and no address.
  else if (memory == Memory::Device)
    memory = Memory::Unknown;
  Allocation* allocation = allocate(
      cx, {variable.name, cx.unit.span(variable.range), memory, array_shape(cx, variable.type)});
  const Type& type = cx.unit[variable.type];
  allocation->element_bytes = cx.unit[type.element].bytes;
  allocation->is_dynamic = memory == Memory::Shared && type.kind == Type::Kind::Array &&
                           type.count == Type::no_length &&
                           cx.unit[type.element].kind != Type::Kind::Array;
  allocation->is_local = false;
  const Type* element = &type;
  while (element->kind == Type::Kind::Array && !element->is_const)
    element = &cx.unit[element->element];
  allocation->is_constant = element->is_const && variable.initializer != NodeId::None;
  return add_place(cx, {.allocation = allocation, .subscripts = Values()});
}

/// A pointer from out of sight. On the host, one to an object is followed as a variable would be.
Value foreign_pointer(Context& cx, const Type& type, std::string name) {
  const Type& target = cx.unit[type.element];
  const bool is_object =
      target.kind == Type::Kind::Pointer ||
      (target.kind == Type::Kind::Record && cx.unit[target.record].origin == Origin::User);
  if (is_object && cx.side == Side::Host)
    return {Pointer{add_cell(cx, {}, {})}};
  return pointer_to(cx, allocate(cx, {.name = std::move(name), .element_bytes = target.bytes}));
}

void set(Context& cx, const Place& place, Value value) {
  value.op.reset();
  auto cell = find_cell(cx.state.cells, place.cell);
  if (cell == cx.state.cells.end() || cell->first != place.cell)
    cell = cx.state.cells.emplace(cell, place.cell, Value());
  cell->second = with_field(cx, cell->second, place.fields, value);
}

/// A new symbol or allocation for the unknown contents of a place, or nothing if `held` is known.
std::optional<Value> make_symbolic(Context& cx, const Place& place, TypeId type_id,
                                   const Value& held) {
  const Type& type = cx.unit[type_id];
  if (held.as<Unknown>() && is_integral(type))
    return fresh_integer(cx, name_of(cx, place), range_of_values(type));
  if (held.as<Unknown>() && type.kind == Type::Kind::Pointer)
    return foreign_pointer(cx, type, name_of(cx, place));
  if (const auto make = cx.library.handles.lookup(cx.unit[type.record].name);
      make && !allocation_of(held)) {
    const Value handle = make(cx, type_id);
    allocation_of(handle)->name = name_of(cx, place);
    return handle;
  }
  if (type.kind != Type::Kind::Array || held.as<Pointer>())
    return std::nullopt;
  Allocation* array = allocate(cx, {name_of(cx, place)});
  if (!cx.lowering && !place.fields.empty())
    note_member_array(cx, *array);
  return pointer_to(cx, array);
}

/// Reads what the launch gave. If that is unknown, all reads get the same symbol, which is an
/// input.
Value read_given(Context& cx, const Place& place, TypeId type, const Value& held) {
  const auto key = std::pair(place.cell, place.fields);
  if (const auto known = cx.lowering->given.find(key); known != cx.lowering->given.end())
    return known->second;
  const AtomId first = cx.sizes.next_atom();
  const std::optional<Value> name = make_symbolic(cx, place, type, held);
  if (!name) {
    const bool is_real = held.as<Unknown>() && cx.unit[type].kind == Type::Kind::Float;
    return is_real ? emit(cx, ir::Argument{name_of(cx, place)}, dtype_of(cx.unit[type]), {}) : held;
  }
  for (AtomId symbol = first; symbol < cx.sizes.next_atom(); ++symbol)
    cx.lowering->body.inputs.insert(symbol);
  if (Allocation* allocation = allocation_of(*name))
    allocation->is_local = cx.unit[type].kind == Type::Kind::Array;
  set(cx, place, *name);
  return cx.lowering->given[key] = *name;
}

/// The limits that the path puts on the subscript of `place`.
Shape limits_on(const Context& cx, const Place& place) {
  Shape limits;
  if (place.allocation && place.subscripts && place.subscripts->size() == 1) {
    for (const Bound& bound : cx.state.bounds) {
      if (bound.is_limit && bound.index == place.subscripts->front().size())
        limits.push_back(bound.limit);
    }
  }
  return limits;
}

void tell_listeners(Context& cx, const Access& access) {
  for (const Size limit : limits_on(cx, access.place))
    access.place.allocation->counts.push_back({limit, access.span});
  for (const auto listener : cx.library.on_access)
    listener(cx, access);
}

} // namespace

const Place* add_place(Context& cx, Place place) {
  return &cx.places.emplace_back(std::move(place));
}

Allocation* allocate(Context& cx, Allocation allocation) {
  allocation.is_local = cx.lowering != nullptr;
  return &cx.allocations.emplace_back(std::move(allocation));
}

Value make_object(Context& cx, Fields fields, Span origin) {
  for (auto& [field, value] : fields)
    value.op.reset();
  return {Object{&cx.objects.emplace_back(std::move(fields))}, origin};
}

Value pointer_to(Context& cx, Allocation* allocation, Span origin) {
  return {Pointer{add_place(cx, {.allocation = allocation, .subscripts = Values{integer(0)}})},
          origin};
}

Value integer(Size size, Span origin) {
  return size.is_unknown() ? Value{Unknown(), origin} : Value{Integer{size}, origin};
}

Value fresh_integer(Context& cx, std::string name, Interval range) {
  return integer(cx.sizes.symbol(std::move(name), range));
}

Interval range_of_values(const Type& type) {
  return type.kind == Type::Kind::Bool ? Interval{0, 1} : type.is_signed ? Interval() : Interval{0};
}

Value field_named(const Context& cx, const Value& object, std::string_view name) {
  if (const auto* parts = object.as<Object>()) {
    for (const auto& [field, value] : *parts->fields) {
      if (static_cast<std::size_t>(field) < cx.unit.variables.size() && cx.unit[field].name == name)
        return value;
    }
  }
  return {};
}

Allocation* allocation_of(const Value& value) {
  if (const auto* handle = value.as<Handle>())
    return handle->allocation;
  return value.as<Pointer>() ? value.as<Pointer>()->place->allocation : nullptr;
}

const Place* new_cell(Context& cx, VariableId variable, const Value& value) {
  if (const Place* place =
          variable == VariableId::None ? nullptr : place_in_memory(cx, cx.unit[variable]))
    return place;
  const Place* place =
      add_cell(cx, {.variable = variable, .is_on_host = cx.side == Side::Host}, value);
  cx.frame->scopes.back().push_back(place->cell);
  return place;
}

const Place* place_of(Context& cx, VariableId id) {
  const Variable& variable = cx.unit[id];
  const bool is_global =
      variable.storage >= Variable::Storage::StaticLocal && !cx.frame->variables.contains(id);
  const Place*& place = (is_global ? cx.globals : cx.frame->variables)[id];
  if (place)
    return place;
  if (const Place* in_memory = place_in_memory(cx, variable))
    return place = in_memory;
  place = add_cell(cx, {.variable = id, .is_global = is_global}, {});
  return place;
}

const Place* field_of(Context& cx, const Place& object, VariableId field) {
  Place place = object;
  if (place.cell != CellId::None) {
    place.fields.push_back(field);
  } else if (place.subscripts) {
    // The fields of an element lie apart, as the elements of one more axis would.
    place.field_axes |= 1U << (place.subscripts->size() % 32);
    place.subscripts->push_back(integer(static_cast<std::int64_t>(field)));
  }
  if (cx.unit[cx.unit[field].type].kind == Type::Kind::Reference)
    return target_of(cx, peek(cx, place));
  return add_place(cx, std::move(place));
}

const Place* target_of(Context& cx, const Value& pointer) {
  return pointer.as<Pointer>() ? pointer.as<Pointer>()->place : add_place(cx, {});
}

Value peek(const Context& cx, const Place& place) {
  const auto cell = find_cell(cx.state.cells, place.cell);
  if (cell == cx.state.cells.end() || cell->first != place.cell)
    return {};
  const Value* value = &cell->second;
  for (const VariableId field : place.fields) {
    const auto* object = value->as<Object>();
    if (!object || !object->fields->contains(field))
      return {};
    value = &object->fields->at(field);
  }
  return *value;
}

void poke(Context& cx, const Place& place, Value value) {
  if (place.cell == CellId::None)
    return;
  if (cx.lowering) {
    cx.lowering->changed.insert(place.cell);
    cx.lowering->changes_given_value |= cx.lowering->given.contains({place.cell, place.fields});
  }
  set(cx, place, value);
}

void forget(Context& cx, const Place& place) {
  forget_extents(cx, place.allocation);
  poke(cx, place, {});
  if (cx.lowering && cx.lowering->variables.contains(place.cell))
    emit_write(cx, place, {}, {}, {});
}

void touch(Context& cx, const Place& place, Span span, bool is_write) {
  const FunctionId function = cx.frame->function;
  if (!cx.lowering)
    return tell_listeners(cx, {place, span, is_write, function});
  if (place.cell >= cx.lowering->first_own_cell)
    return;
  at_each_launch(cx, [=, limits = limits_on(cx, place)](Context& host, Binding& bound) {
    const Place actual = bound(place);
    for (const Size limit : limits)
      actual.allocation->counts.push_back({bound(limit), span});
    tell_listeners(host, {actual, span, is_write, function, bound.kernel()});
  });
}

Value load(Context& cx, const Place& place, TypeId type_id, Span span) {
  const Type& type = cx.unit[type_id];
  if (type.kind == Type::Kind::Array && place.cell == CellId::None) {
    Place first = place;
    first.is_flat = false;
    if (first.subscripts)
      first.subscripts->push_back(integer(0));
    return {Pointer{add_place(cx, std::move(first))}, span};
  }
  touch(cx, place, span, false);
  if (place.cell == CellId::None)
    return cx.lowering ? emit_load(cx, place, type_id, span)
                       : integer(read_extent(cx, place, type), span);
  Value value = peek(cx, place);
  if (cx.lowering && !cx.lowering->changed.contains(place.cell)) {
    value = read_given(cx, place, type_id, value);
  } else if (const std::optional<Value> name = make_symbolic(cx, place, type_id, value)) {
    set(cx, place, value = *name);
    note_lost_value(cx, place, value);
  }
  return emit_read(cx, place, value, type_id, span);
}

void store(Context& cx, const Place& place, const Value& value, TypeId type, Span span) {
  touch(cx, place, span, true);
  if (place.cell != CellId::None) {
    if (Allocation* allocation = allocation_of(value); allocation && allocation->name.empty()) {
      allocation->name = name_of(cx, place);
      allocation->holder = place.fields.empty()
                               ? cx.cells[static_cast<std::size_t>(place.cell)].variable
                               : VariableId::None;
    }
    poke(cx, place, value);
    emit_write(cx, place, value, type, span);
    return;
  }
  emit_store(cx, place, value, type, span);
  forget_extents(cx, place.allocation);
  escape(cx, value);
  // Memory from out of sight may be a variable whose address has escaped.
  if ((!place.allocation || !place.allocation->origin) && cx.unit[type].kind != Type::Kind::Float &&
      !cx.lowering)
    forget_escaped(cx, false);
}

} // namespace kernlint::cpp
