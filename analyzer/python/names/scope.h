// Which names a piece of code binds or changes, read off the syntax alone.
#pragma once

#include "analyzer/python/syntax/ast.h"
#include "analyzer/support/name_table.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <atomic>
#include <set>

namespace kernlint::python {

using Names = std::set<std::string_view, NameOrder>;
using NameVisitor = llvm::function_ref<void(std::string_view)>;

struct Scope {
  Names locals;
  Names globals;
  Names nonlocals;
  /// Numbers the `locals`. Each call of the function has a cell for each number.
  NameTable slots;
  bool is_generator = false;
};

const Scope& scope_of(const ast::Function& function);

/// The slot of `name` in the function that holds it, once that has been asked for its scope. It
/// means nothing if `name` is no local there, so check it against the slot's own name.
inline std::uint32_t slot_of(const ast::Name& name) {
  return std::atomic_ref(name.slot).load(std::memory_order_relaxed);
}

/// The variables in an assignment's target.
void for_each_target_name(const ast::Expr& target, NameVisitor visit);
/// The variables that one statement binds itself, outside its blocks.
void for_each_bound_name(const ast::Stmt& stmt, NameVisitor visit);
/// The variables that a block binds, outside nested functions and classes.
Names bound_names(const ast::Block& block);

/// What running a block, and the functions defined in it, may change in place.
struct Changes {
  /// The `x` or `self.x` of `x.append(...)`, `x[k] = ...` and `x += ...`.
  ast::Exprs containers;
  /// The `self.x` of `self.x = ...`.
  ast::Exprs attributes;
  /// Declared `global` or `nonlocal`.
  Names outer_variables;
};
Changes changes_in(const ast::Block& block);
const Changes& changes_in(const ast::Function& function);

} // namespace kernlint::python
