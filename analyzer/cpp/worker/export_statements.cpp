#include "analyzer/cpp/worker/exporter.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/StmtCXX.h>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;
using llvm::cast;
using llvm::dyn_cast;

/// Labels become items of their own, before the statements that they label.
void add_item(Exporter& out, const clang::Stmt* statement, std::vector<NodeId>& items) {
  if (const auto* label = dyn_cast<clang::SwitchCase>(statement)) {
    const auto* numbered = dyn_cast<clang::CaseStmt>(label);
    Node node{.kind = Kind::Case, .flag = !numbered};
    if (numbered && !numbered->getRHS())
      node.constant = constant_of(out, *numbered->getLHS());
    items.push_back(add_node(out, std::move(node)));
    add_item(out, label->getSubStmt(), items);
  } else if (const auto* target = dyn_cast<clang::LabelStmt>(statement)) {
    items.push_back(add_node(out, {.kind = Kind::Label}));
    add_item(out, target->getSubStmt(), items);
  } else if (const auto* group = dyn_cast<clang::DeclStmt>(statement)) {
    for (const clang::Decl* declaration : group->decls()) {
      if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
        items.push_back(add_node(out, {.kind = Kind::Declare,
                                       .range = out.seen.range_of(variable->getSourceRange()),
                                       .variable = export_variable(out, *variable)}));
      }
    }
  } else {
    items.push_back(export_statement(out, statement));
  }
}

/// Clang drops a statement that it cannot read. An error between two statements shows where.
std::vector<NodeId> export_items(Exporter& out, const clang::CompoundStmt& block) {
  std::vector<NodeId> items;
  const Range whole = out.seen.has_errors() ? out.seen.range_of(block.getSourceRange()) : Range();
  Range gap{whole.file, whole.begin + 1, 0};
  const auto close_gap = [&](Range next) {
    gap.end = next.begin;
    if (whole && whole.contains(next) && !out.seen.errors_in(gap).empty())
      items.push_back(add_node(out, {.kind = Kind::Lost, .is_damaged = true, .range = gap}));
    gap.begin = std::max(gap.begin, next.end);
  };
  for (const clang::Stmt* statement : block.body()) {
    if (whole)
      close_gap(out.seen.range_of(statement->getSourceRange()));
    add_item(out, statement, items);
  }
  close_gap({whole.file, whole.end, whole.end});
  return items;
}

/// Puts the declarations of `if (int n = f())` and the like in a block around the statement.
NodeId with_declarations(Exporter& out, std::initializer_list<const clang::Stmt*> before,
                         Node node) {
  Node block{.kind = Kind::Block, .range = node.range};
  for (const clang::Stmt* statement : before) {
    if (statement)
      add_item(out, statement, block.children);
  }
  block.children.push_back(add_node(out, std::move(node)));
  return block.children.size() == 1 ? block.children[0] : add_node(out, std::move(block));
}

NodeId export_if(Exporter& out, const clang::IfStmt& branch, Node node) {
  node.kind = Kind::If;
  node.flag = branch.isConstexpr();
  if (node.flag)
    node.constant = constant_of(out, *branch.getCond());
  node.children = {export_expression(out, branch.getCond()),
                   export_statement(out, branch.getThen()),
                   export_statement(out, branch.getElse())};
  return with_declarations(out, {branch.getInit(), branch.getConditionVariableDeclStmt()},
                           std::move(node));
}

NodeId export_switch(Exporter& out, const clang::SwitchStmt& choice, Node node) {
  node.kind = Kind::Switch;
  if (const auto* block = dyn_cast<clang::CompoundStmt>(choice.getBody()))
    node.children = export_items(out, *block);
  else
    add_item(out, choice.getBody(), node.children);
  node.children.insert(node.children.begin(), export_expression(out, choice.getCond()));
  return with_declarations(out, {choice.getInit(), choice.getConditionVariableDeclStmt()},
                           std::move(node));
}

NodeId export_loop(Exporter& out, Node node, const clang::Stmt* start, const clang::Expr* condition,
                   const clang::Expr* step, const clang::Stmt* body) {
  Node starts{.kind = Kind::Block};
  if (start)
    add_item(out, start, starts.children);
  node.kind = Kind::Loop;
  node.children = {add_node(out, std::move(starts)), export_expression(out, condition),
                   export_expression(out, step), export_statement(out, body)};
  return add_node(out, std::move(node));
}

} // namespace

NodeId add_node(Exporter& out, Node node) {
  return append<NodeId>(out.tree.nodes, std::move(node));
}

NodeId export_statement(Exporter& out, const clang::Stmt* statement) {
  using clang::Stmt;
  if (!statement)
    return {};
  if (const auto* expression = dyn_cast<clang::Expr>(statement))
    return export_expression(out, expression);
  Node node{.kind = Kind::Block, .range = out.seen.range_of(statement->getSourceRange())};
  switch (statement->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    node.children = export_items(out, *cast<clang::CompoundStmt>(statement));
    break;
  case Stmt::DeclStmtClass:
  case Stmt::LabelStmtClass:
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass: add_item(out, statement, node.children); break;
  case Stmt::AttributedStmtClass:
    return export_statement(out, cast<clang::AttributedStmt>(statement)->getSubStmt());
  case Stmt::IfStmtClass: return export_if(out, *cast<clang::IfStmt>(statement), node);
  case Stmt::SwitchStmtClass: return export_switch(out, *cast<clang::SwitchStmt>(statement), node);
  case Stmt::ForStmtClass: {
    const auto* loop = cast<clang::ForStmt>(statement);
    return export_loop(out, node, loop->getInit(), loop->getCond(), loop->getInc(),
                       loop->getBody());
  }
  case Stmt::WhileStmtClass: {
    const auto* loop = cast<clang::WhileStmt>(statement);
    return export_loop(out, node, nullptr, loop->getCond(), nullptr, loop->getBody());
  }
  case Stmt::DoStmtClass: {
    const auto* loop = cast<clang::DoStmt>(statement);
    node.flag = true;
    return export_loop(out, node, nullptr, loop->getCond(), nullptr, loop->getBody());
  }
  case Stmt::CXXForRangeStmtClass: {
    const auto* loop = cast<clang::CXXForRangeStmt>(statement);
    node.kind = Kind::ForEach;
    node.variable = export_variable(out, *loop->getLoopVariable());
    node.children = {export_expression(out, loop->getRangeInit()),
                     export_statement(out, loop->getBody())};
    return with_declarations(out, {loop->getInit()}, std::move(node));
  }
  case Stmt::ReturnStmtClass:
    node.kind = Kind::Return;
    node.children = {export_expression(out, cast<clang::ReturnStmt>(statement)->getRetValue())};
    break;
  case Stmt::CXXTryStmtClass:
    node.kind = Kind::Try;
    for (const Stmt* part : statement->children()) {
      const auto* handler = dyn_cast<clang::CXXCatchStmt>(part);
      node.children.push_back(export_statement(out, handler ? handler->getHandlerBlock() : part));
    }
    break;
  case Stmt::BreakStmtClass: node.kind = Kind::Break; break;
  case Stmt::ContinueStmtClass: node.kind = Kind::Continue; break;
  case Stmt::GotoStmtClass:
  case Stmt::IndirectGotoStmtClass: node.kind = Kind::Goto; break;
  case Stmt::NullStmtClass:
    // What is left of a loop's body or a branch that Clang could not read.
    if (out.seen.has_errors() && !out.seen.errors_in(node.range).empty())
      node.kind = Kind::Lost;
    break;
  default:
    node.kind = Kind::Unknown;
    node.text = llvm::isa<clang::AsmStmt>(statement) ? "asm" : "";
    for (const Stmt* child : statement->children())
      node.children.push_back(export_statement(out, child));
  }
  return add_node(out, std::move(node));
}

NodeId export_body(Exporter& out, const clang::FunctionDecl& function) {
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function);
  const NodeId body = export_statement(out, function.getBody());
  if (!constructor || body == NodeId::None)
    return body;
  Node block{.kind = Kind::Block, .range = out.tree[body].range};
  for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
    const clang::FieldDecl* field = initializer->getAnyMember();
    block.children.push_back(add_node(
        out, {.kind = Kind::Initialize,
              .variable = field ? export_variable(out, *field) : VariableId::None,
              .children = {export_initializer(out, initializer->getInit(),
                                              field ? field->getType() : clang::QualType())}}));
  }
  block.children.push_back(body);
  return add_node(out, std::move(block));
}

} // namespace kernlint::cpp
