#include "analyzer/cpp/evaluator/memory/extents.h"

#include "analyzer/cpp/evaluator/memory/memory.h"
#include "analyzer/support/text.h"

namespace kernlint::cpp {
namespace {

struct Extents {
  std::map<const Allocation*, std::map<std::int64_t, Size>> arrays;
  std::set<AtomId> symbols;
};

} // namespace

void note_member_array(Context& cx, const Allocation& array) {
  state_of<Extents>(cx).arrays.try_emplace(&array);
}

void forget_extents(Context& cx, const Allocation* array) {
  state_of<Extents>(cx).arrays.erase(array);
}

Size read_extent(Context& cx, const Place& place, const Type& type) {
  auto& extents = state_of<Extents>(cx);
  const auto array = extents.arrays.find(place.allocation);
  const std::optional<std::int64_t> index = place.subscripts && place.subscripts->size() == 1
                                                ? place.subscripts->front().constant()
                                                : std::nullopt;
  if (array == extents.arrays.end() || !index || type.kind != Type::Kind::Integer)
    return Size::unknown();
  const auto [element, is_new] = array->second.try_emplace(*index);
  if (is_new) {
    element->second =
        cx.sizes.symbol(concat(place.allocation->name, '[', *index, ']'), range_of_values(type));
    extents.symbols.insert(*element->second.atom());
  }
  return element->second;
}

std::vector<AtomId> extents_in(Context& cx, const Shape& shape) {
  std::vector<AtomId> found;
  for (const Size size : shape) {
    for (const Summand& term : size.terms())
      std::ranges::copy_if(term.first, std::back_inserter(found),
                           [&](AtomId id) { return state_of<Extents>(cx).symbols.contains(id); });
  }
  return found;
}

} // namespace kernlint::cpp
