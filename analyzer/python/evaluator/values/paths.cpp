#include "analyzer/python/evaluator/values/paths.h"

#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"

#include <llvm/ADT/SetVector.h>

#include <algorithm>

namespace kernlint::python {

namespace {

/// Code that validates its arguments rules out many combinations of flags, and a formula for those
/// that are left can grow exponentially. Past this size, only simple conditions are added to the
/// path.
bool is_too_intricate(Context& cx, Condition before, Condition after) {
  constexpr std::size_t always_allowed = 48;
  constexpr std::size_t allowed_growth = 3;
  if (after == before)
    return false;
  const std::size_t size = cx.conditions.size(after);
  const bool is_over = size > always_allowed && size > cx.conditions.size(before) + allowed_growth;
  cx.root->has_forgotten |= is_over && !cx.dialect;
  return is_over;
}

/// If the path has grown too large since `before`, takes back the assertions made since then. More
/// paths give a site more cases, all of which must fail, so this loses findings and adds none.
void simplify_path(Context& cx, Condition before, Condition live) {
  if (cx.live == live || cx.path == Condition::False || !is_too_intricate(cx, before, cx.path))
    return;
  cx.path = cx.conditions.either(cx.path, cx.conditions.without(before, cx.live));
  cx.live = live;
}

/// The paths that come out of the arms of a branch.
class Exits {
public:
  void add(Condition start, Condition end) {
    are_all_whole_ &= start == end;
    ends_.push_back(end);
  }
  /// `before` is what the arms have divided. Most arms end no path, and joining them is costly.
  Condition join(Conditions& conditions, Condition before) const {
    if (are_all_whole_)
      return before;
    Condition all = Condition::False;
    for (const Condition end : ends_)
      all = conditions.either(all, end);
    return all;
  }

private:
  llvm::SmallVector<Condition, 8> ends_;
  bool are_all_whole_ = true;
};

} // namespace

Truth decide(Context& cx, Condition condition) {
  if (condition == Condition::True || condition == Condition::False)
    return truth_of(condition == Condition::True);
  if (!cx.conditions.overlap(cx.path, condition))
    return Truth::No;
  return cx.conditions.implies(cx.path, condition) ? Truth::Yes : Truth::Maybe;
}

Condition bounded(Context& cx, Condition condition) {
  if (cx.conditions.size(condition) <= max_condition_size)
    return condition;
  // In compiled code the engine follows the conditions themselves.
  if (!in_compiled_code(cx))
    note_spent(Budget::Alternatives);
  const auto [entry, is_new] = cx.knowledge.stand_ins.try_emplace(condition);
  if (is_new)
    entry->second = cx.conditions.flag();
  return entry->second;
}

Value rejoin(Context& cx, std::vector<Alternative> results) {
  for (Alternative& result : results)
    result.when = cx.conditions.simplify(result.when, cx.path);
  return choose(cx, results);
}

void assume(Context& cx, Condition condition) {
  const Condition passing = cx.conditions.both(cx.path, condition);
  if (passing == cx.path || is_too_intricate(cx, cx.path, passing))
    return;
  cx.live = cx.conditions.select(cx.path, condition, cx.live);
  cx.path = passing;
}

bool step(Context& cx) {
  constexpr std::int64_t condition_steps_per_step = 16;
  cx.steps += cx.conditions.take_steps(condition_steps_per_step);
  if (++cx.steps > max_steps || cx.conditions.exhausted() ||
      cx.interest.cancellation.is_requested()) {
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
  const Condition live = cx.live;
  Exits exits;
  const auto run = [&](Condition path, llvm::function_ref<void()> arm) {
    cx.path = path;
    ir::Block block = trace_block(cx, arm);
    exits.add(path, cx.path);
    return block;
  };
  ir::Block first = run(cx.conditions.both(before, condition), then);
  ir::Block second = run(cx.conditions.without(before, condition), otherwise);
  cx.path = exits.join(cx.conditions, before);
  simplify_path(cx, before, live);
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
  return rejoin(cx, std::move(results));
}

void for_each_alternative(Context& cx, Value value, llvm::function_ref<void(Value)> use) {
  value = narrow(cx, value);
  const auto* choice = value.as<Choice>();
  if (!choice)
    return use(value);
  const Condition before = cx.path;
  const Condition live = cx.live;
  Condition covered = Condition::False;
  Exits exits;
  const auto run = [&](Condition path, Value alternative) {
    cx.path = path;
    if (is_reachable(cx) && step(cx))
      trace_branch(cx, {}, trace_block(cx, [&] { use(alternative); }), {});
    exits.add(path, cx.path);
  };
  for (const Alternative& alternative : choice->alternatives) {
    covered = cx.conditions.either(covered, alternative.when);
    run(cx.conditions.both(before, alternative.when), alternative.value);
  }
  // Paths that had raised when the choice was made may have come back since.
  if (const Condition rest = cx.conditions.without(before, covered); rest != Condition::False)
    run(rest, unknown(cx, value.origin));
  cx.path = exits.join(cx.conditions, before);
  simplify_path(cx, before, live);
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
  return has_result ? rejoin(cx, std::move(results)) : Value();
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
  const Condition here =
      !cell.value || cx.path == cell.home
          ? Condition::True
          : cx.conditions.simplify(cx.path, cx.conditions.both(cell.home, cx.live));
  cell.value = here == Condition::True
                   ? value
                   : choose(cx, {{here, value}, {cx.conditions.negate(here), cell.value}});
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
