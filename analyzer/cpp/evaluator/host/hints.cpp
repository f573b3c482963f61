// What an editor shows of views and pointers. It changes nothing that the evaluator knows.
#include "analyzer/cpp/evaluator/evaluate.h"

namespace kernlint::cpp {

bool names_whole(const Unit& unit, const Value& value, TypeId type) {
  const auto* pointer = value.as<Pointer>();
  if (!pointer)
    return true;
  const Place& place = *pointer->place;
  return place.subscripts && place.subscripts->size() == 1 &&
         place.subscripts->front().constant() == 0 &&
         place.allocation->element_bytes == element_of(unit, type).bytes;
}

DType element_dtype(const Unit& unit, TypeId type) {
  return dtype_of(plain(unit, type).kind == Type::Kind::Pointer
                      ? element_of(unit, type)
                      : plain(unit, alias_of(unit, type, "value_type")));
}

void note_name(Context& cx, Span name, VariableId id, const Place& place, bool is_binding) {
  const Variable& variable = cx.unit[id];
  if (!cx.interest.watches(name) || !cx.state.is_reachable)
    return;
  name = Unit::name_ending(name, variable.name);
  const Value value = peek(cx, place);
  Allocation* allocation = allocation_of(value);
  const DType element = element_dtype(cx.unit, variable.type);
  if (!name || !allocation || !element.is_known())
    return;
  const bool has_shape = allocation->shape && names_whole(cx.unit, value, variable.type);
  // A kernel captures its views, so their declarations stand for its parameters.
  const bool is_inline = is_binding && has_shape && (cx.lowering || value.as<Handle>());
  at_each_launch(cx, [=](Context& host, Binding& bound) {
    const Allocation& memory = *bound(allocation);
    Hint hint{name, is_inline ? Hint::Kind::Binding : Hint::Kind::Use,
              ir::describe_array(element, has_shape ? memory.shape : std::nullopt)};
    if (memory.origin && bound.kernel())
      hint.sources = {{memory.origin, "allocated by"}};
    host.hints.insert(std::move(hint));
  });
}

} // namespace kernlint::cpp
