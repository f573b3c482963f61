// Describing a kernel's `ir::Entry`.
#pragma once

#include "analyzer/python/evaluator/context.h"
#include "analyzer/python/names/definition.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::python {

/// Adds `value` to the inputs. `earlier` are the values of those that are there.
void add_input(Context& cx, ir::Entry& entry, std::string name, Value value, Values& earlier);

struct Callee {
  /// Null for a value that is none of the framework's functions.
  const Function* function = nullptr;
  /// What its decorator says.
  Definition definition;
};

SharedDefinitions define(Context& cx, const Callee& kernel,
                         llvm::function_ref<Callee(Value)> callee_of);

} // namespace kernlint::python
