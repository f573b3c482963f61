// `try` and `with`.
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::python {
namespace {

/// Code that falls back when a framework is missing is checked as it runs with the framework.
bool imports_framework(Context& cx, const ast::Block& body) {
  const auto is_framework = [&](const ast::Stmt* stmt) {
    if (const auto* from = stmt->as<ast::ImportFrom>())
      return from->level == 0 && cx.library.is_modelled(from->module);
    const auto* plain = stmt->as<ast::Import>();
    return plain && std::ranges::any_of(plain->names, [&](const ast::ImportedName& name) {
             return cx.library.is_modelled(name.name);
           });
  };
  return std::ranges::any_of(body, is_framework);
}

/// Runs `body`, and gives the paths on which it may have raised. They are live again.
Condition attempt(Context& cx, const ast::Block& body) {
  const Condition before = cx.path;
  const Condition live = cx.live;
  const Condition succeeds = cx.conditions.flag();
  const std::size_t mark = cx.journal.size();
  {
    const llvm::SaveAndRestore presumed(cx.presumed, cx.conditions.both(cx.presumed, succeeds));
    cx.path = cx.conditions.both(before, succeeds);
    execute(cx, body);
  }
  if (cx.root)
    cx.root->without_exceptions = cx.conditions.both(cx.root->without_exceptions, succeeds);
  const Condition raised =
      cx.conditions.without(before, cx.conditions.both(succeeds, std::exchange(cx.live, live)));
  const llvm::SaveAndRestore path(cx.path, raised);
  forget_since(cx, mark);
  return raised;
}

void handle(Context& cx, std::span<const ast::Try::Handler> handlers) {
  const auto first = [&] {
    if (!handlers.front().name.empty())
      assign_variable(cx, handlers.front().name, something(cx), {});
    execute(cx, handlers.front().body);
  };
  branch(cx, handlers.size() == 1 ? Condition::True : cx.conditions.flag(), {}, first,
         [&] { handle(cx, handlers.subspan(1)); });
}

bool expects_failure(const ast::Expr& expr, Value manager) {
  const auto* call = expr.as<ast::Call>();
  const auto* method = call ? call->callee->as<ast::Attribute>() : nullptr;
  return record_of(manager, "pytest.raises") ||
         (method && method->name.starts_with("assertRaises"));
}

} // namespace

void execute_try(Context& cx, const ast::Try& node) {
  const Condition before = cx.path;
  if (node.handlers.empty() || imports_framework(cx, node.body)) {
    execute(cx, node.body);
    execute(cx, node.otherwise);
  } else {
    const Condition raised = attempt(cx, node.body);
    execute(cx, node.otherwise);
    const Condition succeeded = std::exchange(cx.path, raised);
    handle(cx, node.handlers);
    cx.path = cx.conditions.either(cx.path, succeeded);
  }
  if (!node.finally.empty() && cx.path != before) {
    // It also runs on the paths that have returned or jumped out.
    const llvm::SaveAndRestore path(cx.path, cx.conditions.without(before, cx.path));
    forget_changes(cx, node.finally);
  }
  execute(cx, node.finally);
}

void execute_with(Context& cx, const ast::With& node, Span span) {
  const llvm::SaveAndRestore expected(cx.failure_expected);
  bool swallows = false;
  bool is_foreign = false;
  for (const ast::With::Item& item : node.items) {
    const Value manager = evaluate(cx, *item.context);
    cx.failure_expected |= expects_failure(*item.context, manager);
    swallows |=
        expects_failure(*item.context, manager) || record_of(manager, "contextlib.suppress");
    is_foreign |= record_of(manager, interpreter_record) != nullptr;
    escape(cx, manager);
    if (item.target)
      assign(cx, *item.target, unknown(cx, item.target->span), span);
  }
  if (is_foreign) {
    forget_changes(cx, node.body);
    for (const std::string_view name : bound_names(node.body))
      assign_variable(cx, name, unknown(cx, span), span);
  } else if (swallows) {
    const Condition raised = attempt(cx, node.body);
    cx.path = cx.conditions.either(cx.path, raised);
  } else {
    execute(cx, node.body);
  }
}

} // namespace kernlint::python
