#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"

namespace kernlint::python {
namespace {

using ast::Stmt;
using ExitKind = ir::Exit::Kind;

void visit(Context& cx, const Stmt& /*stmt*/, const ast::ExprStatement& node) {
  evaluate(cx, *node.value);
}

void visit(Context& cx, const Stmt& stmt, const ast::Assign& node) {
  if (!node.value)
    return;
  const Value value = evaluate(cx, *node.value);
  for (const ast::Expr* target : node.targets) {
    if (const auto* name = target->as<ast::Name>())
      assign_variable(cx, name->id, value, target->span, node.annotation);
    else
      assign(cx, *target, value, stmt.span);
  }
}

void visit(Context& cx, const Stmt& stmt, const ast::AugmentedAssign& node) {
  const auto updated = [&](Value old) {
    return augment(cx, node.op, old, evaluate(cx, *node.value), stmt.span);
  };
  if (const auto* item = node.target->as<ast::Subscript>()) {
    const Value object = evaluate(cx, *item->object);
    const Value index = evaluate(cx, *item->index);
    const Value old = narrow(cx, subscript(cx, object, index, node.target->span));
    const Value result = updated(old);
    // A view that was changed in place needs no store.
    if (result.data != old.data)
      store_item(cx, object, index, result, stmt.span);
  } else if (const auto* member = node.target->as<ast::Attribute>()) {
    const Value object = evaluate(cx, *member->object);
    const Value old = attribute(cx, object, member->name, node.target->span);
    set_attribute(cx, object, member->name, updated(old));
  } else {
    const Value old = evaluate(cx, *node.target);
    const Value result = updated(old);
    if (result.data == old.data)
      trace_reduction(cx);
    assign(cx, *node.target, result, stmt.span);
  }
}

void visit(Context& cx, const Stmt& stmt, const ast::Return& node) {
  const Value value = node.value ? evaluate(cx, *node.value) : none(cx, stmt.span);
  if (is_reachable(cx)) {
    cx.activation->returns.push_back({cx.path, value, &stmt});
    trace_exit(cx, ExitKind::Return, stmt.span);
  }
  cx.path = Condition::False;
}

void visit(Context& cx, const Stmt& stmt, const ast::Raise& /*node*/) {
  trace_exit(cx, ExitKind::Raise, stmt.span);
  assume(cx, Condition::False);
}

void visit(Context& cx, const Stmt& stmt, const ast::Assert& node) {
  const Value test = evaluate(cx, *node.test);
  assume(cx, test_truth(cx, test, "assert", node.test->span));
  trace_assume(cx, test, stmt.span);
}

void delete_all(Context& cx, const ast::Exprs& targets, Span span) {
  for (const ast::Expr* target : targets) {
    if (const auto* item = target->as<ast::Subscript>()) {
      const Value object = evaluate(cx, *item->object);
      call_with(cx, attribute(cx, object, "pop", span), {evaluate(cx, *item->index)}, span);
    } else if (target->as<ast::Attribute>()) {
      assign(cx, *target, unknown(cx, span), span);
    } else if (const auto* several = target->as<ast::Display>()) {
      delete_all(cx, several->items, span);
    }
  }
}

void visit(Context& cx, const Stmt& stmt, const ast::Delete& node) {
  delete_all(cx, node.targets, stmt.span);
}

void leave_iteration(Context& cx, Condition Activation::Loop::* way, ExitKind kind, Span span) {
  if (cx.activation->loops.empty())
    return;
  Condition& leaving = cx.activation->loops.back().*way;
  leaving = cx.conditions.either(leaving, cx.path);
  trace_exit(cx, kind, span);
  cx.path = Condition::False;
}

void visit(Context& cx, const Stmt& stmt, const ast::Break& /*node*/) {
  leave_iteration(cx, &Activation::Loop::broken, ExitKind::Break, stmt.span);
}

void visit(Context& cx, const Stmt& stmt, const ast::Continue& /*node*/) {
  leave_iteration(cx, &Activation::Loop::continued, ExitKind::Continue, stmt.span);
}

void visit(Context& /*cx*/, const Stmt& /*stmt*/, const ast::Pass& /*node*/) {}
void visit(Context& /*cx*/, const Stmt& /*stmt*/, const ast::Declaration& /*node*/) {}

void visit(Context& cx, const Stmt& stmt, const ast::Import& node) {
  execute_import(cx, node, stmt.span);
}

void visit(Context& cx, const Stmt& stmt, const ast::ImportFrom& node) {
  execute_import(cx, node, stmt.span);
}

void execute_arms(Context& cx, const ast::If& node, std::size_t arm) {
  if (arm == node.arms.size())
    return execute(cx, node.otherwise);
  const Value test = evaluate(cx, *node.arms[arm].test);
  branch(
      cx, test_truth(cx, test, "if", node.arms[arm].test->span), test,
      [&] { execute(cx, node.arms[arm].body); }, [&] { execute_arms(cx, node, arm + 1); });
}

void visit(Context& cx, const Stmt& /*stmt*/, const ast::If& node) { execute_arms(cx, node, 0); }

void visit(Context& cx, const Stmt& stmt, const ast::While& node) { execute_while(cx, stmt, node); }

void visit(Context& cx, const Stmt& stmt, const ast::For& node) { execute_for(cx, stmt, node); }

void visit(Context& cx, const Stmt& /*stmt*/, const ast::Try& node) { execute_try(cx, node); }

void visit(Context& cx, const Stmt& stmt, const ast::With& node) {
  execute_with(cx, node, stmt.span);
}

void visit(Context& cx, const Stmt& stmt, const ast::Match& node) {
  execute_match(cx, node, stmt.span);
}

void visit(Context& cx, const Stmt& /*stmt*/, const ast::FunctionDef& node) {
  const ast::Function& function = *node.function;
  const Value decorated = decorate(cx, function.decorators, make_function(cx, function));
  assign_variable(cx, function.name, decorated, function.name_span);
}

void visit(Context& cx, const Stmt& stmt, const ast::ClassDef& node) {
  const Value decorated = decorate(cx, node.decorators, make_class(cx, node, stmt.span));
  assign_variable(cx, node.name, decorated, stmt.span);
}

void visit(Context& cx, const Stmt& stmt, const ast::TypeAlias& node) {
  assign_variable(cx, node.name, something(cx, stmt.span), stmt.span);
}

void visit(Context& cx, const Stmt& stmt, const ast::Unparsed& node) {
  for (const std::string_view name : node.names) {
    const Cell* cell = find_variable(cx, name);
    // Half a line that uses `np` does not rebind it.
    if (!cell || (external_name(cell->value).empty() && !cell->value.as<Module>()))
      assign_variable(cx, name, unknown(cx, stmt.span), stmt.span);
  }
}

} // namespace

void execute(Context& cx, const ast::Stmt& stmt) {
  const BudgetWatch watch;
  ++cx.depth;
  if (step(cx) && !(cx.dialect && cx.dialect->take_statement(stmt)))
    std::visit([&](const auto& node) { visit(cx, stmt, node); }, stmt.node);
  --cx.depth;
  if (spent_budget() != Budget::None)
    charge_kernel(cx);
}

void execute(Context& cx, const ast::Block& block) {
  for (const ast::Stmt* stmt : block)
    execute(cx, *stmt);
}

} // namespace kernlint::python
