#include "analyzer/python/names/uses.h"

#include "analyzer/python/names/bindings.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace kernlint::python {

using namespace ast;

bool names_setting(const Module& module, std::string_view names, Span within) {
  llvm::SmallVector<std::string_view> wanted;
  for_each_word(names, [&](std::string_view name) { wanted.push_back(name); });
  const auto is_wanted = [&](std::string_view name) { return llvm::is_contained(wanted, name); };
  const auto names_it = [&](const Expr& expr) {
    return (!within || within.contains(expr.span)) &&
           ((expr.as<Attribute>() && is_wanted(expr.as<Attribute>()->name)) ||
            (expr.as<StringLiteral>() && is_wanted(expr.as<StringLiteral>()->value)) ||
            (expr.as<Call>() &&
             std::ranges::any_of(expr.as<Call>()->keywords, is_wanted, &Keyword::name)));
  };
  const auto imports_it = [&](const Stmt& stmt) {
    return !within && stmt.as<ImportFrom>() &&
           std::ranges::any_of(stmt.as<ImportFrom>()->names, is_wanted, &ImportedName::name);
  };
  return std::ranges::any_of(module.expressions, names_it) ||
         std::ranges::any_of(module.statements, imports_it);
}

bool assigns_attribute(const Module& module, std::string_view name) {
  const auto is_it = [&](const Expr* target) {
    return target->as<Attribute>() && target->as<Attribute>()->name == name;
  };
  return std::ranges::any_of(module.statements, [&](const Stmt& stmt) {
    return stmt.as<Assign>() && std::ranges::any_of(stmt.as<Assign>()->targets, is_it);
  });
}

bool calls_builtin(const Module& module, std::string_view name) {
  return std::ranges::any_of(module.expressions, [&](const Expr& expr) {
    return expr.as<Call>() && is_name(*expr.as<Call>()->callee, name) &&
           bindings_of(module).qualified_name(*expr.as<Call>()->callee) ==
               concat("builtins.", name);
  });
}

} // namespace kernlint::python
