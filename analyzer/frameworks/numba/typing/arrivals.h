// The type of a variable where several of its definitions join, of which Numba may prune some.
#pragma once

#include "analyzer/frameworks/numba/checks/checks.h"

#include <llvm/ADT/SmallVector.h>

namespace kernlint::numba {

/// The edges out of undecided tests that Numba may prune, on all of which a place depends.
using Guards = std::map<std::pair<std::size_t, std::size_t>, Prunable>;
Prunable prunable_under(const Guards& guards);

/// A definition that reaches a join, or a return.
struct Arrival {
  const Type* type;
  const Guards* guards;
};
using Arrivals = llvm::SmallVector<Arrival, 2>;

/// Unifies the types. One that arrives under other guards may be pruned, so only what it has in
/// common with the rest is kept.
Type meet(const Arrivals& arrivals);
/// Two arrivals with no common type, of which one is compiled whenever the other is.
std::optional<Typing::Note> find_clash(const Arrivals& arrivals, std::string_view name);

} // namespace kernlint::numba
