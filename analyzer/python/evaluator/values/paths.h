// Branching on unknown flags, and the values and cells that differ by path.
#pragma once

#include "analyzer/python/evaluator/values/values.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::python {

inline bool is_reachable(const Context& cx) { return cx.path != Condition::False; }
/// Whether `condition` holds on the current path.
Truth decide(Context& cx, Condition condition);
/// `condition`, or a flag that stands for it if it is too large to be worth knowing.
Condition bounded(Context& cx, Condition condition);
/// The current path raises unless `condition` holds.
void assume(Context& cx, Condition condition);
/// Counts one step of work. Past the budget it ends the path, and gives false.
bool step(Context& cx);
/// Whether so many steps are spent that loops are no longer unrolled, nor calls followed.
inline bool is_short_of_steps(const Context& cx) {
  return cx.steps > soft_step_limit ||
         (cx.caller_paths && !cx.dialect && cx.steps > cx.busy_at + idle_steps);
}
/// Evaluation has met a framework, so it is worth going on.
inline void note_progress(Context& cx) { cx.busy_at = cx.steps; }

/// Runs each arm on its part of the path, then joins what is left of them. `test` is the value
/// that a kernel branches on.
void branch(Context& cx, Condition condition, Value test, llvm::function_ref<void()> then,
            llvm::function_ref<void()> otherwise);
Value fork(Context& cx, Condition condition, Value test, llvm::function_ref<Value()> then,
           llvm::function_ref<Value()> otherwise);
/// Calls `use` with each alternative of `value` on its own path, and joins the results. `use` never
/// gets a `Choice`, and may give null.
Value split(Context& cx, Value value, llvm::function_ref<Value(Value)> use);
void for_each_alternative(Context& cx, Value value, llvm::function_ref<void(Value)> use);

/// Runs `body`, then takes up the path as it was, whatever `body` raised or learned.
void keeping_path(Context& cx, llvm::function_ref<void()> body);

/// One value for alternatives with disjoint conditions. Null values are left out.
Value choose(Context& cx, const std::vector<Alternative>& alternatives);
/// The same for the results of the parts into which the current path was split.
Value rejoin(Context& cx, std::vector<Alternative> results);
/// `value` as the current path sees it, with alternatives of one kind merged.
Value narrow(Context& cx, Value value);

void write(Context& cx, Cell& cell, Value value);
/// Makes what the cell holds unknown on the current path.
void forget(Context& cx, Cell& cell);
/// Forgets each cell that was written since the journal had `mark` entries, unless it is `spared`.
void forget_since(Context& cx, std::size_t mark, std::span<Cell* const> spared = {});

} // namespace kernlint::python
