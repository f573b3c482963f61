#include "analyzer/analyses/races/races.h"

#include "analyzer/analyses/barriers/barriers.h"
#include "analyzer/analyses/races/conflicts.h"
#include "analyzer/analyses/races/data_indices.h"
#include "analyzer/analyses/races/ownership.h"
#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

/// Pairs of threads that may meet at one element. With `only_constant`, at a constant index.
/// Nothing if the solver shows that no two meet.
std::optional<std::vector<Values>> hint_races(const Summary& summary, const Probe& probe,
                                              bool only_constant) {
  // A pair that differs in a constant costs the solver no step, so pairs need a limit of their own.
  constexpr std::size_t max_pairs = 250'000;
  const ir::Body& body = summary.kernel.body;
  Hints hints(summary, probe);
  const auto [accesses, stand_for_all] =
      distinct_accesses(summary, [&](const Summary::Access& access) {
        return summary.structure.is_shared_and_written(access.buffer) &&
               (!only_constant || summary.index_symbols(access).empty());
      });
  std::size_t pairs = 0;
  for (const Summary::Access* store : accesses) {
    // The solver is not asked about an atomic and a load, or about two atomics.
    hints.is_refuted &= !body[store->op].as<ir::Atomic>();
    if (!body[store->op].as<ir::Store>())
      continue;
    for (const Summary::Access* other : accesses) {
      if (other->buffer != store->buffer || (other < store && body[other->op].as<ir::Store>()))
        continue;
      if (hints.is_spent() || exceeds(++pairs > max_pairs, Budget::SolverSteps))
        return std::move(hints.threads);
      hints.add(hints.queries.can_meet(*store, *other));
    }
  }
  return hints.is_refuted && stand_for_all ? std::nullopt : std::optional(std::move(hints.threads));
}

bool writes_shared_memory(const Summary& summary) {
  return std::ranges::any_of(summary.structure.written, [&](ir::BufferId buffer) {
    return summary.structure.is_shared_and_written(buffer);
  });
}

/// Whether the range lies between two variables, and a caller gives it a constant length. That
/// launch is checked by itself.
bool has_caller_with_fixed_length(const KernelAnalysis& analysis, const Summary& summary) {
  const auto length = [](const ir::Kernel& kernel, std::uint32_t axis) {
    const bool has_axis =
        kernel.launch && kernel.launch->grid && axis < kernel.launch->grid->size();
    return has_axis ? (*kernel.launch->grid)[axis].constant() : std::nullopt;
  };
  const ir::Kernel& kernel = analysis.kernel;
  return kernel.launch &&
         std::ranges::any_of(summary.structure.axes, [&](const Structure::Axis& axis) {
           const auto fixes_length = [&](const ir::Kernel& other) {
             return length(other, axis.id.axis) && other.launch->span == kernel.launch->span;
           };
           return !axis.id.start.constant() && !length(kernel, axis.id.axis) &&
                  std::ranges::any_of(analysis.file.kernels, fixes_length);
         });
}

/// Whether the kernel only works on several scalars in global memory, under a test of its id
/// against an argument. A single constant index is more likely a slip, as `x[0]` for `x[i]`.
bool works_on_scalars(const Summary& summary) {
  const auto is_count = [](const GuardLimit& limit) { return !limit.extent.constant(); };
  std::set<ir::BufferId> scalars;
  for (const Summary::Access& access : summary.accesses) {
    if (!summary.has_known_index(access) || !summary.index_symbols(access).empty() ||
        !access.levels.empty() ||
        summary.kernel.body[access.buffer].scope != ir::Buffer::Scope::Launch ||
        std::ranges::none_of(limits_at(summary, access), is_count))
      return false;
    scalars.insert(access.buffer);
  }
  return scalars.size() > 1;
}

/// The calls around an operation, from the outermost on.
std::vector<ir::OpId> calls_around(const ir::Body& body, ir::OpId inner) {
  std::vector<ir::OpId> calls;
  ir::walk(body, body.block, [&](ir::OpId id) {
    if (const auto* call = body[id].as<ir::Call>())
      ir::walk(body, call->body, [&](ir::OpId each) {
        if (each == inner)
          calls.push_back(id);
      });
  });
  return calls;
}

void find_racing_calls(const ir::Body& body, Race& race) {
  const std::vector<ir::OpId> first = calls_around(body, race.first.op);
  const std::vector<ir::OpId> second = calls_around(body, race.second.op);
  const auto [one, other] = std::ranges::mismatch(first, second);
  if (one == first.end() || other == second.end() || !body[*one].span || !body[*other].span)
    return;
  bool is_reused = false;
  ir::walk(body, body[*other].as<ir::Call>()->body, [&](ir::OpId id) {
    is_reused |=
        race.first.buffer.scope == ir::Buffer::Scope::Block && body[id].span == race.first.span;
  });
  if (is_reused || body[*one].span.file != race.first.span.file) {
    race.earlier_call = body[std::min(*one, *other)].span;
    race.later_call = body[std::max(*one, *other)].span;
  }
}

} // namespace

std::vector<Race> find_races(KernelAnalysis& analysis) {
  if (!analysis.kernel.tiles && iterations_keep_apart(analysis.kernel.body))
    return {};
  Simulator* simulator = analysis.simulator();
  if (!simulator || analysis.kernel.body.is_ordered ||
      !writes_shared_memory(simulator->summary()) ||
      (simulator->elements() && !simulator->elements()->can_race))
    return {};
  const Summary& summary = simulator->summary();
  // At any sizes, the solver would find two threads that meet by chance. So a race must show again
  // in the threads that it was first seen in, unless its index is constant.
  std::optional<std::vector<Values>> first_hints;
  const auto extend_plan = [&](Probe::Kind kind, const Probe& probe, Plan& plan) {
    if (kind == Probe::Kind::Ordinary)
      first_hints = hint_races(summary, probe, false);
    else if (const auto at_constants = hint_races(summary, probe, true))
      add_hints(summary, *at_constants, plan);
    if (first_hints)
      add_hints(summary, *first_hints, plan);
    else
      plan.threads.clear();
  };
  const auto is_watched = [&](ir::OpId op) {
    return summary.structure.is_shared_and_written(ir::access_of(summary.kernel.body[op])->buffer);
  };
  std::vector<Race> races = simulator->find<Race>({find_conflicts, extend_plan, is_watched, true});
  add_races_through_data(*simulator, races);

  // A race that a divergent barrier fails to prevent is no mistake of its own.
  const auto is_mistake = [](const Divergence& one) {
    return one.cause != Divergence::Cause::Return;
  };
  if (!races.empty() && std::ranges::any_of(analysis.results<find_divergences>(), is_mistake))
    return {};
  if (!races.empty() && has_caller_with_fixed_length(analysis, summary) &&
      rely_on(assumptions::callers_fix_range_length, races.front().first.span))
    return {};
  if (!races.empty() && !analysis.kernel.launch && works_on_scalars(summary) &&
      rely_on(assumptions::count_is_one, races.front().first.span))
    return {};
  for (Race& race : races)
    find_racing_calls(summary.kernel.body, race);
  return races;
}

} // namespace kernlint::analyses
