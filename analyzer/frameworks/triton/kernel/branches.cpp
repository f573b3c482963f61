// `if`, as a statement and as an expression.
#include "analyzer/frameworks/triton/kernel/compiler.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

using Body = llvm::function_ref<void()>;
using Change = TypeChange::Kind;

/// The variables as one arm leaves them.
struct Outcome {
  Condition path;
  Values values;
  bool has_return;
};

Outcome run_arm(Compiler& k, const Names& names, Level level, Body body) {
  Context& cx = k.cx;
  const llvm::SaveAndRestore path(cx.path);
  const llvm::SaveAndRestore levels(k.levels);
  std::vector<std::pair<Cell*, Value>> saved;
  for (const std::string_view name : names)
    saved.emplace_back(&variable_for_writing(cx, name), variable_for_writing(cx, name).value);
  const std::size_t returns = k.returns;
  k.levels.push_back(std::move(level));
  body();
  Outcome outcome{cx.path, {}, k.returns != returns};
  for (const std::string_view name : names)
    outcome.values.push_back(read_local(k, name));
  for (const auto& [cell, value] : saved)
    cell->value = value;
  return outcome;
}

void branch_at_run_time(Compiler& k, const Tile& test, const Names& names, Span span, Body then,
                        Body otherwise) {
  Context& cx = k.cx;
  const Outcome first = run_arm(k, names, {test.mask, test.ids}, then);
  const Outcome second = run_arm(k, names, {negated(test.mask), test.ids}, otherwise);
  cx.path = cx.conditions.either(first.path, second.path);
  const bool is_first = second.path == Condition::False;
  const bool is_one = is_first || first.path == Condition::False;
  if (first.has_return || second.has_return) {
    const bool is_plain = is_one && first.has_return != second.has_return;
    k.levels.push_back({!is_plain ? Mask() : is_first ? test.mask : negated(test.mask), test.ids});
  }
  for (const auto& [name, a, b] : llvm::zip(names, first.values, second.values)) {
    const Value before = read_local(k, name);
    Value joined = is_one ? (is_first ? a : b) : Value();
    if (!is_one && a && b) {
      const bool is_unchanged = b.data == before.data;
      joined = join_values(k, is_unchanged ? b : a, is_unchanged ? a : b,
                           {before ? Change::Branch : Change::Arms, std::string(name)});
      if (before && !is_unchanged && a.data != before.data)
        join_values(k, before, joined, {Change::Branch, std::string(name)});
    }
    if (const Tile* tile = tile_in(joined); tile && joined.data != before.data) {
      Tile steered = *tile;
      steered.ids |= test.ids;
      joined = hold(k, std::move(steered), joined.origin);
    }
    if (joined || a || b)
      write_local(k, name, joined ? joined : make_object<Unbound>(cx, span, span));
  }
}

/// What returns on some paths only leaves a condition that the others do not have.
void branch_on_flag(Compiler& k, Condition holds, Body then, Body otherwise) {
  const bool is_decided = decide(k.cx, holds) != Truth::Maybe;
  const auto arm = [&](Body body) {
    const std::size_t depth = k.levels.size();
    body();
    for (Level& level : std::span(k.levels).subspan(is_decided ? k.levels.size() : depth))
      level.condition = {};
  };
  branch(k.cx, holds, {}, [&] { arm(then); }, [&] { arm(otherwise); });
}

/// It may be a constexpr that rules out either arm.
void branch_in_doubt(Compiler& k, Value test, Body then, Body otherwise) {
  const llvm::SaveAndRestore doubts(k.doubts, k.doubts + 1);
  const std::size_t depth = k.levels.size();
  const std::size_t returns = k.returns;
  k.levels.push_back({});
  branch_on_flag(k, question(k.cx, test.data, nullptr, "bool"), then, otherwise);
  if (k.returns == returns)
    k.levels.resize(depth);
}

const Tile* checked_test(Compiler& k, Value test, Span span) {
  const Tile* tile = tile_in(test);
  if (tile && tile->is_block() && less(1, element_count(*tile->shape)) == Truth::Yes)
    unsupported(k, span, concat("`if` on a block of shape ", to_string(*tile->shape)),
                "use `tl.where`, or a mask");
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
  if (is_static(k, test))
    return branch_on_flag(k, is_true(cx, test), then, otherwise);
  if (const auto* choice = test.as<Choice>()) {
    Tile all = as_tile(k, choice->alternatives.front().value);
    for (const Alternative& one : choice->alternatives)
      all = join_tiles(k, all, as_tile(k, one.value));
    test = hold(k, std::move(all), expr.span);
  }
  const Tile* tile = checked_test(k, test, expr.span);
  if (!tile || !tile->is_run_time)
    return branch_in_doubt(k, test, then, otherwise);
  branch_at_run_time(k, *tile, bound_names({&stmt}), stmt.span, then, otherwise);
}

} // namespace

Value join_values(Compiler& k, Value before, Value after, TypeChange change) {
  if (before.data == after.data)
    return before;
  return each_of(k, {before, after}, after.origin, [&](const Values& pair) {
    const auto* first = pair[0].as<Tuple>();
    const auto* second = pair[1].as<Tuple>();
    if (first && second && first->items.size() == second->items.size()) {
      Tuple joined = *first;
      for (auto [item, other] : llvm::zip(joined.items, second->items))
        item = join_values(k, item, other, change);
      return make(k.cx, std::move(joined), after.origin);
    }
    if (pair[0].data == pair[1].data || (pair[0].as<None>() && pair[1].as<None>()))
      return pair[0];
    Tile left = as_tile(k, pair[0]);
    Tile right = as_tile(k, pair[1]);
    for (Tile* tile : {&left, &right})
      tile->dtype = tile->dtype.strong();
    if (!types_differ(left, right))
      return hold(k, join_tiles(k, left, right), pair[1].origin);
    change.before = left.type(pair[0].origin);
    change.after = right.type(pair[1].origin);
    k.reject(change.after.span, change, change.name);
    return hold(k, anything(), pair[1].origin);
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
    const llvm::SaveAndRestore doubts(k.doubts, k.doubts + (tile && !tile->is_run_time ? 1 : 0));
    if (!tile)
      return fork(cx, is_true(cx, test), {}, then, otherwise);
    run_arm(k, {}, {tile->mask, tile->ids}, [&] { then(); });
    run_arm(k, {}, {negated(tile->mask), tile->ids}, [&] { otherwise(); });
    const Value joined = join_values(k, first, second, {Change::Arms});
    return each(k, joined, span, [&](Value one) {
      Tile steered = as_tile(k, one);
      steered.dtype = steered.dtype.strong();
      steered.ids |= tile->ids;
      steered.is_run_time = tile->is_run_time;
      return one.as<Tuple>() ? one : hold(k, std::move(steered), span);
    });
  });
}

} // namespace kernlint::triton
