#include "analyzer/support/overloaded.h"
#include "backends/python/context.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::backends::emit {
namespace {

/// What is stored in an array is a source of all that is loaded from it.
void taint(Context& cx, const ast::Expr& target, const Term& value) {
  const ast::Expr* root = &target;
  while (const auto* part = root->as<ast::Subscript>())
    root = part->object;
  const auto* name = root->as<ast::Name>();
  if (name && cx.function->variables.contains(name->id))
    cx.function->variables[name->id].type.sources |= value.type.sources;
}

void unpack(Context& cx, const ast::Exprs& targets, Term value, Span span) {
  value = pin(cx, value);
  Terms items = items_of(value);
  if (!value.type.is(Kind::Tuple)) {
    value = as_array(cx, value, 1, span);
    emit(cx, concat("if (", value.code, ".shape[0] != ", targets.size(),
                    ") kl::refuse(HERE, \"it unpacks an array of another length\");"));
    items.clear();
    for (std::int64_t position = 0; position < std::ssize(targets); ++position)
      items.push_back(pin(cx, subscript(cx, value, {integer(cx, position)}, false, span)));
  }
  // A shape has too few extents if the rank of its array is a wrong guess.
  if (items.size() < targets.size())
    as_array(cx, {"", number_type({}, value.type)}, 1, span);
  if (items.size() != targets.size())
    opaque(span);
  for (const auto& [target, item] : llvm::zip(targets, items))
    assign(cx, *target, item);
}

/// In PyKokkos a variable keeps the type that it was declared with.
void emit_assignment(Context& cx, const ast::Assign& node, Span span) {
  if (!node.value)
    return;
  Term value = term_for(cx, *node.value);
  const auto* name = node.targets.front()->as<ast::Name>();
  const auto declared = cx.is_pykokkos() && name
                            ? declared_type(cx.function->definition, node.annotation)
                            : std::nullopt;
  if (declared && declared->is(Kind::List) && value.type.is(Kind::List))
    cx.changes += std::exchange(*value.type.element, declared->dtype) != declared->dtype ? 1 : 0;
  else if (declared && declared->is(Kind::Array) &&
           callee_name(cx, *node.value).starts_with("pykokkos.ScratchView"))
    value = {concat(value.code, ".as<", cpp_type(declared->dtype), ">()"), *declared};
  if (declared && declared->is(Kind::Number))
    return write_variable(cx, name->id, convert(cx, value, *declared, span), span);
  if (node.targets.size() > 1)
    value = pin(cx, value);
  for (const ast::Expr* target : node.targets)
    assign(cx, *target, value);
}

void emit_update(Context& cx, const ast::AugmentedAssign& node, Span span) {
  const auto* part = node.target->as<ast::Subscript>();
  const auto* name = node.target->as<ast::Name>();
  Term target = part ? subscript(cx, *part, true, span) : term_for(cx, *node.target);
  const Term operand = pin(cx, term_for(cx, *node.value));
  // In C++, `/=` on two integers is an integer division.
  const bool truncates = cx.is_pykokkos() && node.op == ast::BinaryOp::Divide &&
                         target.type.dtype.is_integer() && operand.type.dtype.is_integer();
  const ast::BinaryOp op = truncates ? ast::BinaryOp::FloorDivide : node.op;
  if (name && target.type.is(Kind::Number))
    return assign(cx, *node.target, binary(cx, op, target, operand, span));
  if (!target.items.empty() ||
      (!target.type.is(Kind::Array) && !(part && target.type.is(Kind::Number))))
    opaque(span);
  const std::string place = new_name(cx, "place");
  // Numba reduces into an array that a parallel loop updates by name.
  const bool is_reduction = name && cx.function->scopes.size() > 1 &&
                            !cx.function->scopes.back().owned.contains(name->id);
  emit(cx, concat("{ auto&& ", place, " = ", std::exchange(target.code, place), ';',
                  is_reduction ? " const kl::Unwatched reduction;" : ""));
  store(cx, target, binary(cx, op, target, operand, span), span);
  emit(cx, "}");
  taint(cx, *node.target, operand);
}

/// An arm that a constant rules out is left out, since Numba does not type it.
void emit_if(Context& cx, const ast::Stmt& stmt, const ast::If& node) {
  Function& function = *cx.function;
  const Variables before = function.variables;
  const Sources outer_guard = function.guard;
  bool has_jump = false;
  const auto emit_arm = [&](const std::string& opening, const ast::Block& body) {
    emit(cx, opening);
    emit_block(cx, body);
    has_jump |= !function.is_reachable;
    flow_into(cx, {&stmt});
    emit(cx, "}");
    function.variables = before;
    function.is_reachable = true;
  };
  std::string_view otherwise;
  const ast::Block* last = &node.otherwise;
  for (const ast::If::Arm& arm : node.arms) {
    cx.statement = arm.test->span;
    const Term test = truth_of(cx, *arm.test);
    function.guard |= test.type.sources;
    if (test.constant == 0)
      continue;
    if (test.constant) {
      last = &arm.body;
      break;
    }
    emit_arm(concat(std::exchange(otherwise, "else "), "if (", test.code, ") {"), arm.body);
  }
  emit_arm(concat(otherwise, '{'), *last);
  resume_at(cx, {&stmt});
  function.guard = has_jump ? function.guard : outer_guard;
}

void emit_statement(Context& cx, const ast::Stmt& stmt) {
  const llvm::SaveAndRestore current(cx.statement, stmt.span);
  const auto visitor =
      Overloaded{[&](const ast::ExprStatement& node) {
                   if (!node.value->as<ast::StringLiteral>())
                     pin(cx, term_for(cx, *node.value));
                 },
                 [&](const ast::Assign& node) { emit_assignment(cx, node, stmt.span); },
                 [&](const ast::AugmentedAssign& node) { emit_update(cx, node, stmt.span); },
                 [&](const ast::Return& node) {
                   if (cx.language == Context::Language::NumbaCuda && !node.value)
                     emit(cx, "kl::note_return();");
                   emit_return(cx, node.value ? term_for(cx, *node.value) : Term(), stmt.span);
                 },
                 [&](const ast::Raise&) {
                   emit(cx, "kl::refuse(HERE, \"it raises an exception\");");
                   cx.function->is_reachable = false;
                 },
                 [&](const ast::Assert& node) {
                   emit(cx, concat("if (!", truth_of(cx, *node.test).code,
                                   ") kl::refuse(HERE, \"an assertion fails\");"));
                 },
                 [&](const ast::If& node) { emit_if(cx, stmt, node); },
                 [&](const ast::While& node) { emit_while(cx, stmt, node); },
                 [&](const ast::For& node) { emit_for(cx, stmt, node); },
                 [&](const ast::Break&) { emit_jump(cx, true); },
                 [&](const ast::Continue&) { emit_jump(cx, false); },
                 [&](const ast::FunctionDef& node) {
                   cx.function->nested[node.function->name] = node.function;
                 },
                 [&](const ast::Declaration& node) {
                   if (node.is_global)
                     opaque(stmt.span);
                 },
                 [](const ast::Pass&) {},
                 [&](const auto&) { opaque(stmt.span); }};
  std::visit(visitor, stmt.node);
}

} // namespace

void emit_block(Context& cx, const ast::Block& block) {
  for (const ast::Stmt* stmt : block) {
    if (cx.function->is_reachable)
      emit_statement(cx, *stmt);
  }
}

void assign(Context& cx, const ast::Expr& target, const Term& value) {
  if (const auto* name = target.as<ast::Name>()) {
    const auto known = cx.function->variables.find(name->id);
    const bool is_declared = cx.is_pykokkos() && known != cx.function->variables.end() &&
                             known->second.type.is(Kind::Number);
    write_variable(cx, name->id,
                   is_declared ? convert(cx, value, known->second.type, target.span) : value,
                   target.span);
  } else if (const auto* part = target.as<ast::Subscript>()) {
    store(cx, subscript(cx, *part, true, target.span), pin(cx, value), target.span);
    taint(cx, target, value);
  } else if (const auto* display = target.as<ast::Display>()) {
    unpack(cx, display->items, value, target.span);
  } else {
    opaque(target.span);
  }
}

void emit_return(Context& cx, const Term& value, Span span) {
  Function& function = *cx.function;
  function.is_reachable = false;
  if (function.scopes.size() > 1)
    return emit(cx, "return;");
  const Definition& definition = function.definition;
  const auto declared = cx.is_pykokkos() ? declared_type(definition, definition.syntax->returns)
                        : definition.result_type.is_known()
                            ? std::optional(number_type(definition.result_type))
                            : std::nullopt;
  const Term given =
      declared && value.type.is(Kind::Number) ? convert(cx, value, *declared, span) : value;
  const Type wide = unify(function.result.value_or(given.type), given.type);
  cx.changes += std::exchange(function.result, wide) != wide ? 1 : 0;
  const Term result = pin(cx, convert(cx, given, wide, span));
  emit(cx, wide.is_stored() ? concat("return ", result.code, ';') : "return;");
}

} // namespace kernlint::backends::emit
