#include "analyzer/python/syntax/walk.h"

#include "analyzer/support/overloaded.h"

namespace kernlint::python::ast {
namespace {

/// Visits expressions and the parts of nodes that hold them, skipping those that are absent.
struct Each {
  ExprVisitor visit;

  void one(const Expr* expr) const {
    if (expr)
      visit(*expr);
  }
  void one(const Keyword& keyword) const { one(keyword.value); }
  void one(const Parameter& parameter) const { one(parameter.default_value); }
  void one(const FormattedString::Part& part) const { (*this)(part.value, part.nested); }
  void one(const Arithmetic::Step& step) const { one(step.operand); }
  void one(const Comparison::Step& step) const { one(step.operand); }
  void one(const DictDisplay::Item& item) const { (*this)(item.key, item.value); }
  void one(const Comprehension::Clause& clause) const {
    (*this)(clause.iterable, clause.target, clause.conditions);
  }
  void one(const If::Arm& arm) const { one(arm.test); }
  void one(const Try::Handler& handler) const { one(handler.type); }
  void one(const With::Item& item) const { (*this)(item.context, item.target); }
  void one(const Pattern& pattern) const { (*this)(pattern.value, pattern.children); }
  void one(const Match::Case& arm) const { (*this)(arm.pattern, arm.guard); }
  template <typename Item>
  void one(const std::vector<Item>& items) const {
    for (const Item& item : items)
      one(item);
  }
  template <typename... Parts>
  void operator()(const Parts&... parts) const {
    (one(parts), ...);
  }
};

} // namespace

void for_each_child(const Expr& expr, ExprVisitor visit) {
  const Each each{visit};
  std::visit(Overloaded{
                 [&](const FormattedString& node) { each(node.parts); },
                 [&](const Attribute& node) { each(node.object); },
                 [&](const Subscript& node) { each(node.object, node.index); },
                 [&](const Slice& node) { each(node.start, node.stop, node.step); },
                 [&](const Call& node) { each(node.callee, node.arguments, node.keywords); },
                 [&](const Starred& node) { each(node.value); },
                 [&](const Unary& node) { each(node.operand); },
                 [&](const Arithmetic& node) { each(node.first, node.steps); },
                 [&](const Logical& node) { each(node.operands); },
                 [&](const Comparison& node) { each(node.first, node.steps); },
                 [&](const Conditional& node) { each(node.then, node.test, node.otherwise); },
                 [&](const Lambda& node) { each(node.function->parameters); },
                 [&](const Display& node) { each(node.items); },
                 [&](const DictDisplay& node) { each(node.items); },
                 [&](const Comprehension& node) { each(node.clauses, node.key, node.element); },
                 [&](const Walrus& node) { each(node.target, node.value); },
                 [&](const Await& node) { each(node.value); },
                 [&](const Yield& node) { each(node.value); },
                 [](const auto&) {},
             },
             expr.node);
}

void walk(const Expr& expr, ExprVisitor visit) {
  visit(expr);
  for_each_child(expr, [&](const Expr& child) { walk(child, visit); });
}

void for_each_expression(const Stmt& stmt, ExprVisitor visit) {
  const Each each{visit};
  std::visit(Overloaded{
                 [&](const ExprStatement& node) { each(node.value); },
                 [&](const Assign& node) { each(node.targets, node.value); },
                 [&](const AugmentedAssign& node) { each(node.target, node.value); },
                 [&](const Return& node) { each(node.value); },
                 [&](const Raise& node) { each(node.exception, node.cause); },
                 [&](const Assert& node) { each(node.test, node.message); },
                 [&](const Delete& node) { each(node.targets); },
                 [&](const If& node) { each(node.arms); },
                 [&](const While& node) { each(node.test); },
                 [&](const For& node) { each(node.target, node.iterable); },
                 [&](const Try& node) { each(node.handlers); },
                 [&](const With& node) { each(node.items); },
                 [&](const Match& node) { each(node.subject, node.cases); },
                 [&](const FunctionDef& node) {
                   each(node.function->decorators, node.function->parameters);
                 },
                 [&](const ClassDef& node) { each(node.decorators, node.bases, node.keywords); },
                 [](const auto&) {},
             },
             stmt.node);
}

void for_each_block(const Stmt& stmt, llvm::function_ref<void(const Block&)> visit) {
  const auto blocks = [&](const auto&... inner) { (visit(inner), ...); };
  const auto bodies = [&](const auto& arms) {
    for (const auto& arm : arms)
      visit(arm.body);
  };
  std::visit(Overloaded{
                 [&](const If& node) {
                   bodies(node.arms);
                   blocks(node.otherwise);
                 },
                 [&](const While& node) { blocks(node.body, node.otherwise); },
                 [&](const For& node) { blocks(node.body, node.otherwise); },
                 [&](const Try& node) {
                   blocks(node.body);
                   bodies(node.handlers);
                   blocks(node.otherwise, node.finally);
                 },
                 [&](const With& node) { blocks(node.body); },
                 [&](const Match& node) { bodies(node.cases); },
                 [](const auto&) {},
             },
             stmt.node);
}

void walk(const Block& block, StmtVisitor visit) {
  for (const Stmt* stmt : block) {
    visit(*stmt);
    for_each_block(*stmt, [&](const Block& inner) { walk(inner, visit); });
  }
}

void walk_with_functions(const Block& block, StmtVisitor visit) {
  walk(block, [&](const Stmt& stmt) {
    visit(stmt);
    if (const auto* definition = stmt.as<FunctionDef>())
      walk_with_functions(definition->function->body, visit);
  });
}

const Call* call_at(const Block& block, Span span) {
  const Call* call = nullptr;
  walk_all(block, [&](const Expr& expr) {
    if (expr.span == span && expr.as<Call>())
      call = expr.as<Call>();
  });
  return call;
}

bool is_same_operand(const Expr& first, const Expr& second) {
  if (first.node.index() != second.node.index())
    return false;
  if (const auto* name = first.as<Name>())
    return is_name(second, name->id);
  if (const auto* number = first.as<IntLiteral>())
    return number->value && number->value == second.as<IntLiteral>()->value;
  if (const auto* real = first.as<FloatLiteral>())
    return real->value == second.as<FloatLiteral>()->value;
  if (const auto* member = first.as<Attribute>())
    return member->name == second.as<Attribute>()->name &&
           is_same_operand(*member->object, *second.as<Attribute>()->object);
  if (const auto* element = first.as<Subscript>())
    return is_same_operand(*element->object, *second.as<Subscript>()->object) &&
           is_same_operand(*element->index, *second.as<Subscript>()->index);
  const auto* indices = first.as<Display>();
  return indices && std::ranges::equal(indices->items, second.as<Display>()->items,
                                       [](const Expr* one, const Expr* other) {
                                         return is_same_operand(*one, *other);
                                       });
}

bool is_name(const Expr& expr, std::string_view name) {
  return expr.as<Name>() && expr.as<Name>()->id == name;
}

bool has_name(const Expr& expr, std::string_view name) {
  bool found = false;
  walk(expr, [&](const Expr& part) { found |= is_name(part, name); });
  return found;
}

void walk_all(const Block& block, ExprVisitor visit) {
  const auto visit_with_lambdas = [&](const Expr& expr) {
    visit(expr);
    if (const auto* lambda = expr.as<Lambda>())
      walk_all(lambda->function->body, visit);
  };
  walk(block, [&](const Stmt& stmt) {
    for_each_expression(stmt, [&](const Expr& expr) { walk(expr, visit_with_lambdas); });
    if (const auto* definition = stmt.as<FunctionDef>())
      walk_all(definition->function->body, visit);
    else if (const auto* type = stmt.as<ClassDef>())
      walk_all(type->body, visit);
  });
}

} // namespace kernlint::python::ast
