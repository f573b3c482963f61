#include "analyzer/python/names/tested_constants.h"

#include "analyzer/python/syntax/walk.h"

#include <map>
#include <set>

namespace kernlint::python {
namespace {

std::optional<std::int64_t> literal_of(const ast::Expr* expr) {
  return expr && expr->as<ast::IntLiteral>() ? expr->as<ast::IntLiteral>()->value : std::nullopt;
}

std::map<std::string_view, std::int64_t> named_literals(const ast::Module& module) {
  std::map<std::string_view, std::int64_t> named;
  ast::walk(module.body, [&](const ast::Stmt& stmt) {
    const auto* assignment = stmt.as<ast::Assign>();
    const auto value = assignment ? literal_of(assignment->value) : std::nullopt;
    if (const auto* name = value ? assignment->targets.front()->as<ast::Name>() : nullptr)
      named[name->id] = *value;
  });
  return named;
}

/// One that returns a number picks a setting, such as the size of a block.
bool raises_or_falls_back(const ast::Block& block) {
  const ast::Stmt& last = *block.back();
  const ast::Expr* result = last.as<ast::Return>() ? last.as<ast::Return>()->value : nullptr;
  return last.as<ast::Raise>() || (result && !literal_of(result));
}

} // namespace

std::vector<std::int64_t> tested_constants(const ast::Module& module) {
  const std::map<std::string_view, std::int64_t> named = named_literals(module);
  std::set<std::int64_t> constants;
  const auto add = [&](const ast::Expr& expr) {
    if (const std::optional<std::int64_t> value = literal_of(&expr))
      constants.insert(*value);
    else if (const auto* name = expr.as<ast::Name>(); name && named.contains(name->id))
      constants.insert(named.at(name->id));
  };
  for (const ast::Stmt& stmt : module.statements) {
    if (const auto* assertion = stmt.as<ast::Assert>())
      ast::walk(*assertion->test, add);
    const auto* branch = stmt.as<ast::If>();
    for (const ast::If::Arm& arm :
         branch ? std::span(branch->arms) : std::span<const ast::If::Arm>()) {
      if (!arm.body.empty() && raises_or_falls_back(arm.body))
        ast::walk(*arm.test, add);
    }
  }
  return {constants.begin(), constants.end()};
}

} // namespace kernlint::python
