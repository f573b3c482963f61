#include "analyzer/python/names/scope.h"

#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/overloaded.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

using namespace ast;

void for_each_leaf(const Expr& target, ExprVisitor visit) {
  if (target.as<Display>() || target.as<Starred>())
    for_each_child(target, [&](const Expr& item) { for_each_leaf(item, visit); });
  else
    visit(target);
}

void for_each_target(const Stmt& stmt, ExprVisitor visit) {
  const auto each = [&](const Exprs& targets) {
    for (const Expr* target : targets)
      for_each_leaf(*target, visit);
  };
  std::visit(Overloaded{
                 [&](const Assign& node) { each(node.targets); },
                 [&](const Delete& node) { each(node.targets); },
                 [&](const AugmentedAssign& node) { visit(*node.target); },
                 [&](const For& node) { for_each_leaf(*node.target, visit); },
                 [&](const With& node) {
                   for (const With::Item& item : node.items) {
                     if (item.target)
                       for_each_leaf(*item.target, visit);
                   }
                 },
                 [](const auto&) {},
             },
             stmt.node);
}

void for_each_capture(const Pattern& pattern, NameVisitor visit) {
  if (!pattern.name.empty())
    visit(pattern.name);
  for (const Pattern& child : pattern.children)
    for_each_capture(child, visit);
}

void collect_stores(const Block& block, Changes& changes) {
  walk(block, [&](const Stmt& stmt) {
    for_each_target(stmt, [&](const Expr& target) {
      if (const auto* item = target.as<Subscript>())
        changes.containers.push_back(item->object);
      else if (target.as<Attribute>())
        changes.attributes.push_back(&target);
      else if (stmt.as<AugmentedAssign>())
        changes.containers.push_back(&target);
    });
    if (const auto* declaration = stmt.as<Declaration>())
      changes.outer_variables.insert(declaration->names.begin(), declaration->names.end());
    else if (const auto* definition = stmt.as<FunctionDef>())
      collect_stores(definition->function->body, changes);
    else if (const auto* type = stmt.as<ClassDef>())
      collect_stores(type->body, changes);
  });
}

Scope find_scope(const Function& function) {
  Scope scope{.locals = bound_names(function.body)};
  for (const Parameter& parameter : function.parameters)
    scope.locals.insert(parameter.name);
  walk(function.body, [&](const Stmt& stmt) {
    if (const auto* declaration = stmt.as<Declaration>()) {
      for (const std::string_view name : declaration->names) {
        scope.locals.erase(name);
        (declaration->is_global ? scope.globals : scope.nonlocals).insert(name);
      }
    }
  });
  for (const std::string_view name : scope.locals)
    scope.slots.add(name);
  const auto resolve = [&](const Expr& expr) {
    scope.is_generator |= expr.as<Yield>() != nullptr;
    // Two threads may resolve one function at once, and then store the same numbers.
    if (const auto* name = expr.as<Name>())
      std::atomic_ref(name->slot).store(scope.slots.find(name->id), std::memory_order_relaxed);
  };
  walk(function.body, [&](const Stmt& stmt) {
    for_each_expression(stmt, [&](const Expr& root) { walk(root, resolve); });
  });
  return scope;
}

} // namespace

void for_each_target_name(const Expr& target, NameVisitor visit) {
  for_each_leaf(target, [&](const Expr& leaf) {
    if (const auto* name = leaf.as<Name>())
      visit(name->id);
  });
}

void for_each_bound_name(const Stmt& stmt, NameVisitor visit) {
  for_each_target(stmt, [&](const Expr& target) { for_each_target_name(target, visit); });
  for_each_expression(stmt, [&](const Expr& root) {
    walk(root, [&](const Expr& expr) {
      if (const auto* walrus = expr.as<Walrus>())
        for_each_target_name(*walrus->target, visit);
    });
  });
  const auto imported = [&](const auto& node) {
    for (const ImportedName& name : node.names)
      visit(name.variable);
  };
  std::visit(Overloaded{
                 [&](const Import& node) { imported(node); },
                 [&](const ImportFrom& node) { imported(node); },
                 [&](const FunctionDef& node) { visit(node.function->name); },
                 [&](const ClassDef& node) { visit(node.name); },
                 [&](const TypeAlias& node) { visit(node.name); },
                 [&](const Try& node) {
                   for (const Try::Handler& handler : node.handlers) {
                     if (!handler.name.empty())
                       visit(handler.name);
                   }
                 },
                 [&](const Match& node) {
                   for (const Match::Case& arm : node.cases)
                     for_each_capture(arm.pattern, visit);
                 },
                 [](const auto&) {},
             },
             stmt.node);
}

Names bound_names(const Block& block) {
  Names names;
  walk(block, [&](const Stmt& stmt) {
    for_each_bound_name(stmt, [&](std::string_view name) { names.insert(name); });
  });
  return names;
}

const Scope& scope_of(const Function& function) {
  return function.scope.get([&] { return find_scope(function); });
}

const Changes& changes_in(const Function& function) {
  return function.changes.get([&] { return changes_in(function.body); });
}

Changes changes_in(const Block& block) {
  constexpr std::string_view mutators =
      "append extend insert pop popitem remove clear sort reverse update setdefault add discard";
  Changes changes;
  collect_stores(block, changes);
  walk_all(block, [&](const Expr& expr) {
    const auto* call = expr.as<Call>();
    const auto* method = call ? call->callee->as<Attribute>() : nullptr;
    if (method && is_one_of(method->name, mutators))
      changes.containers.push_back(method->object);
  });
  return changes;
}

} // namespace kernlint::python
