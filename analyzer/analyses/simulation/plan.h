// Which threads are worth running: those at the edges, and those that the solver points to.
#pragma once

#include "analyzer/analyses/simulation/machine.h"

namespace kernlint::analyses {

/// Nothing if the launch is empty at these sizes.
std::optional<Plan> plan_edges(const Summary& summary, const Probe& probe);

/// What the solver is asked about.
struct DistinctAccesses {
  /// One of each set of accesses that look alike, if the ids decide their index.
  std::vector<const Summary::Access*> accesses;
  /// What the solver proves of these holds of all that were wanted.
  bool stand_for_all = true;
};
DistinctAccesses distinct_accesses(const Summary& summary,
                                   llvm::function_ref<bool(const Summary::Access&)> is_wanted);

/// The threads that the solver points to, at one probe.
struct Hints {
  static constexpr std::int64_t solver_steps = 40'000;

  Hints(const Summary& summary, const Probe& probe)
      : queries(summary, probe.inputs, solver_steps) {}

  void add(const Answer& answer);
  /// Whether to stop asking. If so, it notes the budget as spent.
  bool is_spent() const;

  AccessQueries queries;
  std::vector<Values> threads;
  /// Each answer so far was `No`.
  bool is_refuted = true;
};

/// Puts these threads first, as far as the launch has them.
void add_hints(const Summary& summary, std::span<const Values> hints, Plan& plan);

} // namespace kernlint::analyses
