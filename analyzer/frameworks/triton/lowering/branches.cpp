// `if`, as a statement and as an expression.
#include "analyzer/frameworks/triton/lowering/compiler.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

using Body = llvm::function_ref<void()>;
using Change = TypeChange::Kind;
using Stage = ir::Branch::Stage;

struct Arm {
  ir::Block block;
  /// The paths that leave it at its end, and the variables there.
  Condition path;
  Values values;
};

Arm lower_arm(Compiler& k, const Names& names, Body body) {
  Context& cx = k.cx;
  const llvm::SaveAndRestore path(cx.path);
  const llvm::SaveAndRestore nesting(k.nesting, k.nesting + 1);
  std::vector<std::pair<Cell*, Value>> saved;
  for (const std::string_view name : names)
    saved.emplace_back(&variable_for_writing(cx, name), variable_for_writing(cx, name).value);
  Arm arm{emit_block(k, body), cx.path};
  for (const std::string_view name : names)
    arm.values.push_back(read_local(k, name));
  for (const auto& [cell, value] : saved)
    cell->value = value;
  return arm;
}

void branch_at_run_time(Compiler& k, const Tile& test, const Names& names, Span span, Body then,
                        Body otherwise) {
  Context& cx = k.cx;
  Arm first = lower_arm(k, names, then);
  Arm second = lower_arm(k, names, otherwise);
  emit_op(k, ir::Branch{test.op, std::move(first.block), std::move(second.block)}, {}, span);
  cx.path = cx.conditions.either(first.path, second.path);
  const bool is_first = second.path == Condition::False;
  const bool is_one = is_first || first.path == Condition::False;
  for (const auto& [name, a, b] : llvm::zip(names, first.values, second.values)) {
    const Value before = read_local(k, name);
    Value joined = is_one ? (is_first ? a : b) : Value();
    if (!is_one && a && b) {
      const bool is_unchanged = b.data == before.data;
      joined = join_values(k, is_unchanged ? b : a, is_unchanged ? a : b,
                           {before ? Change::Branch : Change::Arms, std::string(name)}, test.op);
      if (before && !is_unchanged && a.data != before.data)
        join_values(k, before, joined, {Change::Branch, std::string(name)});
    }
    if (joined || a || b)
      write_local(k, name, joined ? joined : make_object<Unbound>(cx, span, span));
  }
}

/// Each arm is lowered on its own paths. One that the launch rules out is not lowered at all.
void branch_on_flag(Compiler& k, Condition holds, Stage stage, Span span, Body then,
                    Body otherwise) {
  if (stage == Stage::CompileTime && decide(k.cx, holds) != Truth::Maybe)
    return branch(k.cx, holds, {}, then, otherwise);
  ir::Branch node{.condition = unknown_op, .stage = stage};
  branch(
      k.cx, holds, {}, [&] { node.then = emit_block(k, then); },
      [&] { node.otherwise = emit_block(k, otherwise); });
  emit_op(k, std::move(node), {}, span);
}

const Tile* checked_test(Compiler& k, Value test, Span span) {
  const Tile* tile = tile_in(test);
  if (tile && tile->is_block() && is_less(k, 1, element_count(*tile->shape)))
    unsupported(k, {.construct = Construct::IfOnTile, .span = span, .shape = *tile->shape});
  return tile;
}

void execute_arms(Compiler& k, const ast::Stmt& stmt, const ast::If& node, std::size_t arm) {
  Context& cx = k.cx;
  if (arm == node.arms.size())
    return execute(cx, node.otherwise);
  const llvm::SaveAndRestore here(k.scope, cx.path);
  const ast::Expr& expr = *node.arms[arm].test;
  const auto then = [&] { execute(cx, node.arms[arm].body); };
  const auto otherwise = [&] { execute_arms(k, stmt, node, arm + 1); };
  Value test = evaluate(cx, expr);
  k.has_size_tests |= test.as<Number>() != nullptr;
  if (is_static(k, test))
    return branch_on_flag(k, is_true(cx, test), Stage::CompileTime, stmt.span, then, otherwise);
  if (test.as<Choice>())
    test = hold(k, join_alternatives(k, test), expr.span);
  const Tile* tile = checked_test(k, test, expr.span);
  if (tile && tile->is_run_time)
    return branch_at_run_time(k, *tile, names_bound_in(k, stmt), stmt.span, then, otherwise);
  // It may be a constexpr that rules out either arm.
  const llvm::SaveAndRestore tests(k.unstaged_tests, k.unstaged_tests + 1);
  const llvm::SaveAndRestore nesting(k.nesting, k.nesting + 1);
  branch_on_flag(k, question(cx, test.data, nullptr, "bool"), Stage::Unknown, stmt.span, then,
                 otherwise);
}

} // namespace

Value join_values(Compiler& k, Value before, Value after, TypeChange change,
                  std::optional<ir::OpId> condition) {
  if (before.data == after.data)
    return before;
  return each_of(k, {before, after}, after.origin, [&](const Values& pair) {
    const auto* first = pair[0].as<Tuple>();
    const auto* second = pair[1].as<Tuple>();
    if (first && second && first->items.size() == second->items.size()) {
      Tuple joined = *first;
      for (auto [item, other] : llvm::zip(joined.items, second->items))
        item = join_values(k, item, other, change, condition);
      return make(k.cx, std::move(joined), after.origin);
    }
    if (pair[0].data == pair[1].data || (pair[0].as<None>() && pair[1].as<None>()))
      return pair[0];
    Tile left = as_tile(k, pair[0]);
    Tile right = as_tile(k, pair[1]);
    for (Tile* tile : {&left, &right})
      tile->dtype = tile->dtype.strong();
    if (!types_differ(k, left, right)) {
      // Shapes that the launch must make equal are equal from here on.
      right.shape = left.shape && right.shape ? left.shape : nullptr;
      return hold(k, join_tiles(k, left, right, condition), pair[1].origin);
    }
    change.before = left.type(pair[0].origin);
    change.after = right.type(pair[1].origin);
    k.reject(change.after.span, change, change.name);
    return anything(k, pair[1].origin);
  });
}

void execute_if(Compiler& k, const ast::Stmt& stmt, const ast::If& node) {
  execute_arms(k, stmt, node, 0);
}

Value evaluate_conditional(Compiler& k, const ast::Conditional& node, Span span) {
  Context& cx = k.cx;
  Value first;
  Value second;
  const auto then = [&] { return first = evaluate(cx, *node.then).at(node.then->span); };
  const auto otherwise = [&] {
    return second = evaluate(cx, *node.otherwise).at(node.otherwise->span);
  };
  return each(k, evaluate(cx, *node.test), span, [&](Value test) {
    const Tile* tile = checked_test(k, test, node.test->span);
    if (!tile) {
      const Condition holds = is_true(cx, test);
      std::vector<Alternative> results;
      const auto arm = [&](const auto& value_of) {
        const Value value = value_of();
        results.push_back({cx.path, value});
      };
      branch_on_flag(
          k, holds, Stage::CompileTime, span, [&] { arm(then); }, [&] { arm(otherwise); });
      return rejoin(cx, std::move(results));
    }
    const llvm::SaveAndRestore tests(k.unstaged_tests,
                                     k.unstaged_tests + (tile->is_run_time ? 0 : 1));
    ir::Branch arms{tile->op, lower_arm(k, {}, [&] { then(); }).block,
                    lower_arm(k, {}, [&] { otherwise(); }).block,
                    tile->is_run_time ? Stage::RunTime : Stage::Unknown};
    emit_op(k, std::move(arms), {}, span);
    return each(k, join_values(k, first, second, {Change::Arms}, tile->op), span, [&](Value one) {
      if (one.as<Tuple>())
        return one;
      Tile chosen = as_tile(k, one);
      chosen.dtype = chosen.dtype.strong();
      chosen.is_run_time = tile->is_run_time;
      return hold(k, chosen, span);
    });
  });
}

} // namespace kernlint::triton
