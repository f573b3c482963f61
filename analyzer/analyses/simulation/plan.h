// Which threads are worth running: those at the edges, and those that the solver points to.
#pragma once

#include "analyzer/analyses/simulation/machine.h"

namespace kernlint::analyses {

/// Nothing if the launch is empty at these sizes.
std::optional<Plan> plan_edges(const Summary& summary, const Probe& probe);

/// A guard that lets the thread just past the size through, under a grid that is rounded up from
/// it.
struct LooseGuard {
  const Summary::Access* access;
  Span span;
  /// It is 0 in that thread.
  Size slack;
  Size size;
};
std::vector<LooseGuard> find_loose_guards(const Summary& summary);

/// Threads in which an access may leave its buffer.
std::vector<Values> hint_overruns(const Summary& summary, const Probe& probe,
                                  std::span<const LooseGuard> guards);
/// Without `may_be_by_chance`, only at constant indices.
std::vector<Values> hint_races(const Summary& summary, const Probe& probe, bool may_be_by_chance);
/// Puts these threads first, as far as the launch has them.
void add_hints(const Summary& summary, std::span<const Values> hints, Plan& plan);

} // namespace kernlint::analyses
