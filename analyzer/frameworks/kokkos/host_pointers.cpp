// The ways in which a functor takes host memory to the device, other than in a view.
#include "analyzer/frameworks/kokkos/kokkos.h"

namespace kernlint::kokkos {
namespace {

using namespace cpp;

/// The pointers that lead to the user's own classes, by how they are followed with `->`.
struct Dereferences {
  bool is_filled = false;
  /// The field that is the operand of each `->`.
  std::map<Span, VariableId> operands;
  /// By field: a place where host code follows it.
  std::map<VariableId, Span> on_host;
};

const Dereferences& dereferences_in(Context& cx) {
  auto& found = cx.unit_states.get<Dereferences>();
  if (std::exchange(found.is_filled, true))
    return found;
  const Unit& unit = cx.unit;
  for_each_function(unit, [&](FunctionId /*id*/, const Function& function) {
    walk(unit, unit[function.body], [&](const Node& node) {
      const Node& target = unit.child(node, 0);
      const Node& pointer = unit.child(target, 0);
      const bool is_member =
          node.kind == Node::Kind::Member || (node.kind == Node::Kind::Call && node.flag);
      if (is_member && target.kind == Node::Kind::Dereference &&
          unit[pointer.variable].storage == Variable::Storage::Field &&
          !record_of(unit, target.type).name.empty() &&
          record_of(unit, target.type).origin == Origin::User) {
        found.operands.emplace(unit.span(pointer), pointer.variable);
        if (is_host_only(function) && short_name(function.name) != "operator()")
          found.on_host.try_emplace(pointer.variable, unit.span(pointer));
      }
      return node.kind != Node::Kind::Lambda;
    });
  });
  return found;
}

void check_pointer_use(Context& cx, const Access& access) {
  const Place& place = access.place;
  if (!access.kernel || access.kernel->framework != framework.name || cx.side != Side::Device ||
      cx.is_speculative || !access.span || place.container != TypeId::None)
    return;
  const Span dispatch = access.kernel->launch->span;
  // An element that is no number may be a view, whose copy leads to the device's memory.
  if (place.allocation && place.allocation->memory == Memory::Host && place.allocation->origin &&
      cx.unit[place.allocation->holder].storage != Variable::Storage::Field &&
      element_dtype(cx.unit, cx.unit[place.allocation->holder].type).is_known())
    return record(cx, HostPointer{HostPointer::Kind::Memory, place.allocation->name, access.span,
                                  place.allocation->origin, dispatch});
  const auto& [is_filled, operands, on_host] = dereferences_in(cx);
  const auto operand = operands.find(access.span);
  // A pointer in an element of a view is data, which may well lead to device memory.
  if (operand == operands.end() || place.allocation)
    return;
  const Variable& field = cx.unit[operand->second];
  if (cx.unit[field.type].kind == Type::Kind::Reference)
    record(cx, HostPointer{HostPointer::Kind::Reference, field.name, access.span,
                           cx.unit.span(field.range), dispatch});
  else if (const auto use = on_host.find(operand->second); use != on_host.end())
    record(cx, HostPointer{HostPointer::Kind::Pointer, cx.unit[use->first].name, access.span,
                           use->second, dispatch});
}

} // namespace

void record_members(Context& cx, const Dispatch& dispatch, const Value& functor) {
  const Unit& unit = cx.unit;
  const Record& record = record_of(unit, dispatch.functor.node->type);
  const Span span = dispatch.call.span;
  if (const Record* derived = find_in_bases(
          unit, record, [](const Record& each) { return static_cast<bool>(each.virtual_base); }))
    cpp::record(cx, HostPointer{HostPointer::Kind::VirtualBase,
                                std::string(short_name(record.name)),
                                unit.span(derived->virtual_base),
                                {},
                                span});
  const auto* object = functor.as<Object>();
  for (const VariableId id : object ? record.fields : std::vector<VariableId>()) {
    const auto field = object->fields->find(id);
    const auto* target = field == object->fields->end() ? nullptr : field->second.as<Pointer>();
    if (!target || !target->is_reference ||
        !cx.cells[static_cast<std::size_t>(target->place->cell)].is_on_host)
      continue;
    contains(unit, unit[unit[dispatch.body].body], [&](const Node& node) {
      if (node.kind != Node::Kind::Member || node.variable != id)
        return false;
      cpp::record(cx, HostPointer{HostPointer::Kind::Reference, unit[id].name, unit.span(node),
                                  unit.span(unit[id].range), span});
      return true;
    });
  }
}

void add_host_pointers(Library& library) { library.on_access.push_back(check_pointer_use); }

} // namespace kernlint::kokkos
