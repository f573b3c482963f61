#include "analyzer/frameworks/numba/typing/arrivals.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace kernlint::numba {

Prunable prunable_under(const Guards& guards) {
  Prunable prunable = Prunable::No;
  for (const auto& guard : guards)
    prunable = std::max(prunable, guard.second);
  return prunable;
}

Type meet(const Arrivals& arrivals) {
  Type type = *arrivals.front().type;
  for (const Arrival& next : llvm::drop_begin(arrivals))
    type = *next.guards == *arrivals.front().guards ? unify(type, *next.type)
                                                    : either(type, *next.type);
  return type;
}

std::optional<Typing::Note> find_clash(const Arrivals& arrivals, std::string_view name) {
  for (const Arrival& one : arrivals) {
    for (const Arrival& other : arrivals) {
      if (&one == &other || !clash(*one.type, *other.type) ||
          !std::ranges::includes(*one.guards, *other.guards))
        continue;
      const auto [first, second] =
          std::minmax(one.type, other.type,
                      [](const Type* a, const Type* b) { return a->origin.span < b->origin.span; });
      const bool differs_in_dtype = first->has_axes && second->has_axes &&
                                    first->dtype != second->dtype &&
                                    (!first->rank || !second->rank || first->rank == second->rank);
      return Typing::Note{second->origin.span,
                          TypeClash{name,
                                    {to_string(*first), first->origin.span},
                                    {to_string(*second), second->origin.span},
                                    differs_in_dtype},
                          prunable_under(*one.guards)};
    }
  }
  return std::nullopt;
}

} // namespace kernlint::numba
