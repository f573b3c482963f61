// How much of a module must run when another one imports it, read off the syntax alone.
//
// An importer uses few of a module's names, and each class or decorated function may bring in more
// modules. So a definition waits until its name is read, if it gives the same then.
#pragma once

#include "analyzer/python/names/scope.h"

namespace kernlint::python {

struct ImportPlan {
  /// For each top-level statement: the name at whose first use it may run, or nothing.
  std::vector<std::string_view> waits_for;
  /// The functions and methods that may change a global.
  std::vector<const ast::Function*> changers;
  /// The globals, unless a star import may add others.
  std::optional<NameTable> names;
};

const ImportPlan& import_plan_of(const ast::Module& module);

} // namespace kernlint::python
