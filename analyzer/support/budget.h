// The budgets and caps of the analysis, and how one that is spent comes to be reported.
//
// A budget that is spent makes a value unknown or leaves work undone, so it may hide a fault. The
// code that spends it calls `note_spent`, and needs no context. Whoever analyses a kernel holds a
// `BudgetWatch`, and lists the kernel as partial if that saw one. `docs/limits.md` has the figures.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace kernlint {

enum class Budget : std::uint8_t {
  None,
  // Of evaluation.
  Steps,
  CallDepth,
  LoopLength,
  Alternatives,
  ContainerSize,
  ExpressionSize,
  Sweeps,
  Variants,
  // Of the search for races, overruns and divergent barriers.
  ThreadSteps,
  SolverSteps,
  Comparisons,
};

/// What was lost, and the remedy.
std::string_view describe(Budget budget);

/// Which of two spent budgets to report: the first, unless it is `ExpressionSize`, which often
/// hides nothing.
constexpr Budget graver(Budget first, Budget second) {
  return first == Budget::None || (first == Budget::ExpressionSize && second != Budget::None)
             ? second
             : first;
}

/// Sees the first budget that its own thread spends while it is the innermost watch.
class BudgetWatch {
public:
  BudgetWatch() : outer_(std::exchange(current, Budget::None)) {}
  BudgetWatch(const BudgetWatch&) = delete;
  BudgetWatch& operator=(const BudgetWatch&) = delete;
  ~BudgetWatch() { current = outer_; }

  /// Makes the watch around this one see it too.
  void pass_on(Budget budget) { outer_ = graver(outer_, budget); }

private:
  friend Budget spent_budget();
  friend void note_spent(Budget budget);

  static inline thread_local Budget current = Budget::None;
  Budget outer_;
};

/// What the innermost watch has seen so far.
inline Budget spent_budget() { return BudgetWatch::current; }

inline void note_spent(Budget budget) {
  BudgetWatch::current = graver(BudgetWatch::current, budget);
}

/// For a test of a cap, as in `if (exceeds(size > max_items, Budget::ContainerSize))`.
inline bool exceeds(bool is_over, Budget budget) {
  if (is_over)
    note_spent(budget);
  return is_over;
}

} // namespace kernlint
