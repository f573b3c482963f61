// Each search of the tree follows a search of the bytes, which is far cheaper and seldom succeeds.
#include "analyzer/python/names/uses.h"

#include "analyzer/python/names/bindings.h"
#include "analyzer/source/search.h"

#include <algorithm>

namespace kernlint::python {

using namespace ast;

bool names_setting(const Module& module, std::string_view names, Span within) {
  if (!contains_any(within ? within.text() : module.file->text(), names))
    return false;
  const auto is_wanted = [&](std::string_view name) { return is_one_of(name, names); };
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
  return contains_text(module.file->text(), name) &&
         std::ranges::any_of(module.statements, [&](const Stmt& stmt) {
           return stmt.as<Assign>() && std::ranges::any_of(stmt.as<Assign>()->targets, is_it);
         });
}

bool calls_builtin(const Module& module, std::string_view name) {
  return contains_text(module.file->text(), name) &&
         std::ranges::any_of(module.expressions, [&](const Expr& expr) {
           return expr.as<Call>() && bindings_of(module).qualified_name(*expr.as<Call>()->callee) ==
                                         concat("builtins.", name);
         });
}

} // namespace kernlint::python
