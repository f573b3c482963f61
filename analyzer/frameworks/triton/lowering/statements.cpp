#include "analyzer/assumptions/triton.h"
#include "analyzer/frameworks/triton/lowering/compiler.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/overloaded.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

struct BoundNames : std::unordered_map<const ast::Stmt*, Names> {};

Cell& local_cell(Compiler& k, std::string_view name) {
  Cell& cell = variable_for_writing(k.cx, name);
  if (!cell.value)
    cell.value = make_object<Unbound>(k.cx, {});
  return cell;
}

void assign_local(Compiler& k, std::string_view name, Value value, Span target) {
  local_cell(k, name);
  assign_variable(k.cx, name, value, target);
  if (!k.cx.interest.lists_locals || k.calls > 0 || value.as<None>() || !is_reachable(k.cx))
    return;
  ir::Kernel::Local local{target, std::string(name), describe_value(k.cx, tile_in(value), value)};
  if (!llvm::is_contained(k.result.locals, local))
    k.result.locals.push_back(std::move(local));
}

void unpack_into(Compiler& k, const ast::Exprs& targets, Value value, Span span) {
  each(k, value, span, [&](Value one) {
    const auto items = tile_in(one) ? std::nullopt : known_items(k.cx, one);
    const bool fits = items && items->size() == targets.size();
    for (const auto& [position, target] : llvm::enumerate(targets))
      assign_to(k, *target, fits ? (*items)[position] : emit_opaque(k, "item", {one}, span));
    return Value();
  });
}

void execute_assignment(Compiler& k, const ast::Assign& node, Span span) {
  if (!node.value)
    return;
  const Value value = evaluate(k.cx, *node.value);
  const ast::Expr& first = *node.targets.front();
  if (node.targets.size() > 1)
    unsupported(k, {Construct::ChainedAssignment, span});
  if (first.as<ast::Name>() && is_constexpr(k.cx, node.annotation)) {
    return assign_local(k, first.as<ast::Name>()->id, value, first.span);
  }
  for (const ast::Expr* target : node.targets)
    assign_to(k, *target, value);
}

void execute_return(Compiler& k, const ast::Stmt& stmt, const ast::Return& node) {
  Context& cx = k.cx;
  const Value given = node.value ? evaluate(cx, *node.value) : none(cx, stmt.span);
  const bool is_run_time = tile_in(given) && tile_in(given)->is_run_time;
  const bool is_lenient = !node.value || is_run_time || k.allows(releases_since(3, 7), stmt.span);
  const Value value = is_lenient ? given : at_run_time(k, given, {});
  if (k.loops > 0)
    unsupported(k, {Construct::ReturnInLoop, stmt.span});
  else if (node.value && k.calls == 0 && k.launch.span && (!is_lenient || is_run_time))
    k.reject(stmt.span, KernelReturn{stmt.span, std::string(cx.frame->function->name)});
  emit_op(k, ir::Exit{ir::Exit::Kind::Return}, {}, stmt.span);
  if (is_reachable(cx))
    cx.activation->returns.push_back({cx.path, value, &stmt});
  cx.path = Condition::False;
}

void execute_expression(Compiler& k, const ast::Expr& expr) {
  const Value value = evaluate(k.cx, expr);
  const auto* call = expr.as<ast::Call>();
  const Tile* tile = tile_in(value);
  if (call && tile && tile->is_block_pointer && member_name(k.cx, *call->callee) == "advance")
    k.report(expr.span, BlockPointerMisfit{BlockPointerMisfit::Kind::Unused, expr.span});
}

/// An arm that only raises is how a kernel refuses a value of a constexpr.
void execute_raise(Compiler& k, Span span) {
  if (k.cx.conditions.implies(k.cx.conditions.both(k.entry, k.cx.live), k.cx.path) && k.launch.span)
    unsupported(k, {Construct::Raise, span});
  if (k.nesting == 0)
    assume(k.cx, Condition::False);
}

/// Whether the top level of the file has `os.environ["TRITON_INTERPRET"] = "1"`.
bool turns_on_interpreter(Context& cx, Span place) {
  const auto is_string = [](const ast::Expr* expr, std::string_view text) {
    return expr && expr->as<ast::StringLiteral>() && expr->as<ast::StringLiteral>()->value == text;
  };
  return std::ranges::any_of(tree_at(cx, place).body, [&](const ast::Stmt* stmt) {
    const auto* assignment = stmt->as<ast::Assign>();
    const auto* item = assignment ? assignment->targets.front()->as<ast::Subscript>() : nullptr;
    return item && is_string(item->index, "TRITON_INTERPRET") &&
           is_string(assignment->value, "1") && imported_name(cx, *item->object) == "os.environ";
  });
}

} // namespace

Value unsupported(Compiler& k, UnsupportedPython use) {
  const Span span = use.span;
  if (!is_for_fork(k.cx, span) &&
      !(turns_on_interpreter(k.cx, span) && rely_on(assumptions::interpreter_runs_kernels, span)))
    k.reject(span, std::move(use));
  return anything(k, span);
}

const Names& names_bound_in(Compiler& k, const ast::Stmt& stmt) {
  const auto [entry, is_new] = state_of<BoundNames>(k.cx).try_emplace(&stmt);
  if (is_new)
    entry->second =
        stmt.as<ast::For>() ? bound_names(stmt.as<ast::For>()->body) : bound_names({&stmt});
  return entry->second;
}

Value read_local(Compiler& k, std::string_view name) {
  const Cell* cell = find_variable(k.cx, name);
  const auto* choice = cell ? cell->value.as<Choice>() : nullptr;
  const auto is_bound = [&](const Alternative& one) {
    return !one.value.object<Unbound>() && k.cx.conditions.overlap(k.cx.path, one.when);
  };
  if (!cell || cell->value.object<Unbound>() ||
      (choice && std::ranges::none_of(choice->alternatives, is_bound)))
    return {};
  return settle(k, cell->value, cell->assigned);
}

void write_local(Compiler& k, std::string_view name, Value value) {
  write(k.cx, local_cell(k, name), value);
}

Value at_run_time(Compiler& k, Value value, Span source) {
  return each(k, value, value.origin, [&](Value one) {
    if (const auto* items = one.as<Tuple>()) {
      Tuple converted = *items;
      for (Value& item : converted.items)
        item = at_run_time(k, item, source);
      return make(k.cx, std::move(converted), one.origin);
    }
    // An argument that is 1 is a constexpr, but its copy is a tile again.
    if (const Tile* own = tile_in(one); own && own->passed && own->passed->is_specialized) {
      Tile copy = *own;
      copy.passed = nullptr;
      return hold(k, copy, one.origin);
    }
    const bool is_number = one.as<Number>() || one.as<Bool>();
    // A constexpr that is not known may be a dtype, and stay one.
    if (!is_number && (!one.as<Unknown>() || !external_name(one).empty()))
      return one;
    Tile tile = as_tile(k, one);
    tile.dtype = tile.dtype.strong();
    tile.is_run_time = is_number || is_scalar(k.cx, one) || is_computed(one);
    tile.source = source;
    return hold(k, tile, one.origin);
  });
}

void assign_to(Compiler& k, const ast::Expr& target, Value value) {
  if (const auto* name = target.as<ast::Name>()) {
    assign_local(k, name->id, at_run_time(k, value, target.span), target.span);
  } else if (const auto* display = target.as<ast::Display>()) {
    unpack_into(k, display->items, value, target.span);
  } else if (const auto* item = target.as<ast::Subscript>()) {
    const Tile* object = tile_in(evaluate(k.cx, *item->object));
    if (object && (object->is_block() || object->is_pointer))
      unsupported(k, {object->is_pointer ? Construct::PointerAssignment : Construct::TileAssignment,
                      target.span});
    else if (const auto* whole = item->object->as<ast::Name>())
      write_local(k, whole->id, anything(k, target.span));
  }
}

bool Compiler::take_statement(const ast::Stmt& stmt) {
  const llvm::SaveAndRestore here(scope, cx.path);
  const Span span = stmt.span;
  const auto refuse = [&](Construct construct) {
    const Span first_line{span.file, span.begin,
                          std::min(span.end, span.file->line_at(span.begin).end)};
    unsupported(*this, {construct, first_line});
    for (const std::string_view name : bound_names({&stmt}))
      write_local(*this, name, anything(*this, span));
  };
  const auto visitor =
      Overloaded{[&](const ast::ExprStatement& node) { execute_expression(*this, *node.value); },
                 [&](const ast::Assign& node) { execute_assignment(*this, node, span); },
                 [&](const ast::AugmentedAssign& node) {
                   const bool is_item = node.target->as<ast::Subscript>();
                   const Value old = is_item ? anything(*this, span) : evaluate(cx, *node.target);
                   assign_to(*this, *node.target,
                             apply_binary(*this, node.op, old, evaluate(cx, *node.value), span));
                 },
                 [&](const ast::Return& node) { execute_return(*this, stmt, node); },
                 [&](const ast::Assert& node) {
                   const Value test = evaluate(cx, *node.test);
                   if (is_static(*this, test) && nesting == 0)
                     assume(cx, is_true(cx, test));
                 },
                 [&](const ast::If& node) { execute_if(*this, stmt, node); },
                 [&](const ast::For& node) { triton::execute_for(*this, stmt, node); },
                 [&](const ast::While& node) { triton::execute_while(*this, stmt, node); },
                 [&](const ast::With& node) {
                   for (const std::string_view name : bound_names({&stmt}))
                     write_local(*this, name, anything(*this, span));
                   execute(cx, node.body);
                 },
                 [&](const ast::Raise&) { execute_raise(*this, span); },
                 [&](const ast::Break&) { refuse(Construct::Break); },
                 [&](const ast::Continue&) { refuse(Construct::Continue); },
                 [&](const ast::Try&) { refuse(Construct::Try); },
                 [&](const ast::Delete&) { refuse(Construct::Delete); },
                 [&](const ast::Import&) { refuse(Construct::Import); },
                 [&](const ast::ImportFrom&) { refuse(Construct::Import); },
                 [&](const ast::Declaration&) { refuse(Construct::Declaration); },
                 [&](const ast::FunctionDef&) { refuse(Construct::NestedFunction); },
                 [&](const ast::ClassDef&) { refuse(Construct::NestedClass); },
                 [&](const ast::Match&) { refuse(Construct::Match); },
                 [](const auto&) {}};
  std::visit(visitor, stmt.node);
  result.spent = graver(result.spent, spent_budget());
  return true;
}

} // namespace kernlint::triton
