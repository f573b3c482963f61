#include "analyzer/python/evaluator/paths.h"

#include "analyzer/python/evaluator/tracer.h"

#include <llvm/ADT/SetVector.h>

#include <algorithm>

namespace kernlint::python {

Truth decide(Context& cx, Condition condition) {
  if (condition == Condition::True || condition == Condition::False)
    return truth_of(condition == Condition::True);
  const Condition holding = cx.conditions.both(cx.path, condition);
  if (holding == Condition::False)
    return Truth::No;
  return holding == cx.path ? Truth::Yes : Truth::Maybe;
}

void assume(Context& cx, Condition condition) {
  const Condition failing = cx.conditions.without(cx.path, condition);
  if (failing == Condition::False)
    return;
  cx.live = cx.conditions.without(cx.live, failing);
  cx.path = cx.conditions.both(cx.path, condition);
}

bool step(Context& cx) {
  if (++cx.steps > max_steps || cx.conditions.exhausted()) {
    cx.root->exhausted = true;
    cx.path = Condition::False;
  }
  return is_reachable(cx);
}

void branch(Context& cx, Condition condition, Value test, llvm::function_ref<void()> then,
            llvm::function_ref<void()> otherwise) {
  if (!is_reachable(cx))
    return;
  if (const Truth truth = decide(cx, condition); truth != Truth::Maybe)
    return truth == Truth::Yes ? then() : otherwise();

  const Condition before = cx.path;
  Condition after = Condition::False;
  const auto run = [&](Condition path, llvm::function_ref<void()> arm) {
    cx.path = path;
    ir::Block block = trace_block(cx, arm);
    after = cx.conditions.either(after, cx.path);
    return block;
  };
  ir::Block first = run(cx.conditions.both(before, condition), then);
  ir::Block second = run(cx.conditions.without(before, condition), otherwise);
  cx.path = after;
  trace_branch(cx, test, std::move(first), std::move(second));
}

Value fork(Context& cx, Condition condition, Value test, llvm::function_ref<Value()> then,
           llvm::function_ref<Value()> otherwise) {
  std::vector<Alternative> results;
  const auto run = [&](llvm::function_ref<Value()> arm) {
    const Value result = arm();
    results.push_back({cx.path, result});
  };
  branch(cx, condition, test, [&] { run(then); }, [&] { run(otherwise); });
  return choose(cx, results);
}

void for_each_alternative(Context& cx, Value value, llvm::function_ref<void(Value)> use) {
  value = narrow(cx, value);
  const auto* choice = value.as<Choice>();
  if (!choice)
    return use(value);
  const Condition before = cx.path;
  Condition covered = Condition::False;
  Condition after = Condition::False;
  const auto run = [&](Condition path, Value alternative) {
    cx.path = path;
    if (!is_reachable(cx) || !step(cx))
      return;
    trace_branch(cx, {}, trace_block(cx, [&] { use(alternative); }), {});
    after = cx.conditions.either(after, cx.path);
  };
  for (const Alternative& alternative : choice->alternatives) {
    covered = cx.conditions.either(covered, alternative.when);
    run(cx.conditions.both(before, alternative.when), alternative.value);
  }
  // Paths that had raised when the choice was made come back after an `except`.
  if (const Condition rest = cx.conditions.without(before, covered); rest != Condition::False)
    run(rest, unknown(cx, value.origin));
  cx.path = after;
}

Value split(Context& cx, Value value, llvm::function_ref<Value(Value)> use) {
  value = narrow(cx, value);
  if (!value.as<Choice>())
    return use(value);
  std::vector<Alternative> results;
  bool has_result = false;
  for_each_alternative(cx, value, [&](Value alternative) {
    const Value result = use(alternative);
    has_result |= static_cast<bool>(result);
    results.push_back({cx.path, result ? result : unknown(cx, value.origin)});
  });
  return has_result ? choose(cx, results) : Value();
}

void keeping_path(Context& cx, llvm::function_ref<void()> body) {
  const Condition path = cx.path;
  const Condition live = cx.live;
  body();
  cx.path = path;
  cx.live = live;
}

void write(Context& cx, Cell& cell, Value value) {
  if (!is_reachable(cx))
    return;
  cx.journal.emplace_back(&cell, cell.value);
  if (!cell.value || !value || cx.path == cell.home ||
      cx.conditions.implies(cx.conditions.both(cell.home, cx.live), cx.path))
    cell.value = value;
  else
    cell.value = choose(cx, {{cx.path, value}, {cx.conditions.negate(cx.path), cell.value}});
}

void forget(Context& cx, Cell& cell) { write(cx, cell, unknown(cx, cell.value.origin)); }

void forget_since(Context& cx, std::size_t mark, std::span<Cell* const> spared) {
  llvm::SetVector<Cell*> cells;
  for (std::size_t entry = mark; entry < cx.journal.size(); ++entry)
    cells.insert(cx.journal[entry].first);
  for (Cell* cell : cells) {
    if (std::ranges::find(spared, cell) == spared.end())
      forget(cx, *cell);
  }
}

} // namespace kernlint::python
