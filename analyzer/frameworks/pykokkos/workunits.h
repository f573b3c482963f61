#pragma once

#include "analyzer/frameworks/pykokkos/pykokkos.h"

namespace kernlint::pykokkos {

Workunit describe(Context& cx, const Function& workunit);
/// A value for each parameter, of its declared type. `given` has null where nothing is known.
Values declared_arguments(Context& cx, const Function& function, Values given);
/// The policy that the parameters suggest.
Policy likely_policy(Context& cx, const Function& function);
/// Traces the function as a kernel. With no launch, `given` is empty. `functor` may be null.
void trace(Context& cx, const Unit& unit, Values given, const Policy& policy, Span launch,
           Value functor = {});

// entry.cpp

struct Arguments {
  /// For each parameter: what the launch names, or null; and what the kernel sees.
  Values given;
  Values declared;
  Value functor;
};
void describe_entry(Context& cx, const Unit& unit, const Arguments& arguments, std::size_t indices,
                    ir::Entry& entry);

} // namespace kernlint::pykokkos
