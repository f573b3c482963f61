#include "analyzer/analyses/simulation/plan.h"

#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

#include <cmath>

namespace kernlint::analyses {
namespace {

using Level = ir::ParallelId::Level;
using Offsets = std::vector<std::int64_t>;

constexpr std::int64_t hint_steps = 40'000;
constexpr std::size_t max_hints = 64;
/// Pairs that differ in a constant cost the solver no step.
constexpr std::size_t max_pairs = 250'000;

/// The first, the last, and a few along each of `axes`. `steps` are further ones along the first.
std::vector<Offsets> edges(const Plan& plan, const std::vector<std::size_t>& axes,
                           std::span<const std::int64_t> steps) {
  std::vector<Offsets> points(2, Offsets(plan.ranges.size()));
  for (const std::size_t axis : axes) {
    const std::int64_t last = points[1][axis] = plan.ranges[axis].count - 1;
    Offsets along{1, last};
    if (axis == axes.front())
      along.insert(along.end(), steps.begin(), steps.end());
    for (const std::int64_t offset : along)
      points.emplace_back(plan.ranges.size())[axis] = std::min(offset, last);
  }
  if (axes.size() > 1) {
    Offsets& diagonal = points.emplace_back(plan.ranges.size());
    for (const std::size_t axis : axes)
      diagonal[axis] = std::min<std::int64_t>(1, plan.ranges[axis].count - 1);
  }
  return points;
}

void add_thread(Plan& plan, const Offsets& block, Offsets thread) {
  for (const auto& [offset, more] : llvm::zip(thread, block))
    offset += more;
  if (std::ranges::count(plan.threads, thread) == 0)
    plan.threads.push_back(std::move(thread));
}

/// Two neighbours that pass a test for the interior of a grid, even of one that is flattened.
void add_interior(Plan& plan) {
  for (const std::int64_t step : {0, 1}) {
    Offsets thread;
    for (const Plan::Range& range : plan.ranges) {
      const auto into_row = static_cast<std::int64_t>(std::sqrt(range.count) / 4);
      thread.push_back(std::min((range.count / 2) + into_row + step, range.count - 1));
    }
    add_thread(plan, {}, std::move(thread));
  }
}

Size at_origin(const Summary& summary, Size size, std::optional<AtomId> one) {
  return substitute(size, [&](AtomId id) {
    return summary.locals.contains(id) ? std::optional<Size>(id == one ? 1 : 0) : std::nullopt;
  });
}

void add_threads(std::vector<Values>& hints, const Answer& answer) {
  for (const Values& thread : answer.threads) {
    if (!thread.empty() && std::ranges::count(hints, thread) == 0)
      hints.push_back(thread);
  }
}

/// One of each set of accesses that the solver could not tell apart.
std::vector<const Summary::Access*> distinct_accesses(const Summary& summary) {
  const ir::Body& body = summary.kernel.body;
  std::set<
      std::tuple<ir::BufferId, std::size_t, std::vector<Size>, std::uint64_t, std::size_t, Span>>
      seen;
  std::vector<const Summary::Access*> accesses;
  for (const Summary::Access& access : summary.accesses) {
    if (summary.has_known_index(access) &&
        seen.emplace(access.buffer, body[access.op].node.index(), *access.index,
                     summary.structure[access.op].phases, access.path.size(),
                     access.path.empty() ? Span() : access.path.back().span)
            .second)
      accesses.push_back(&access);
  }
  return accesses;
}

} // namespace

std::optional<Plan> plan_edges(const Summary& summary, const Probe& probe) {
  constexpr std::int64_t max_block_extent = 1 << 20;
  Plan plan;
  std::array<std::vector<std::size_t>, 2> axes;
  for (const Structure::Axis& axis : summary.structure.axes) {
    const bool is_thread = axis.id.level == Level::Thread;
    const Bound start =
        axis.id.start.is_unknown() && axis.id.stop.is_unknown() ? 0 : probe.value_of(axis.id.start);
    // An extent that is not known serves for races, and never for bounds.
    const Bound count = is_flat(summary, axis)      ? 1
                        : axis.id.stop.is_unknown() ? 64
                                                    : probe.value_of(axis.id.stop - axis.id.start);
    if (!start || count < 1 || (is_thread && count > max_block_extent))
      return std::nullopt;
    if (count > 1)
      axes[is_thread ? 1 : 0].push_back(plan.ranges.size());
    plan.ranges.push_back({*start, *count});
  }
  // Where tree reductions and warps have their seams.
  constexpr std::array<std::int64_t, 11> seams{2, 3, 4, 8, 16, 31, 32, 64, 128, 256, 512};
  const std::vector<Offsets> blocks =
      edges(plan, axes[0], std::span(seams).first(axes[1].empty() ? 3 : 0));
  const std::vector<Offsets> threads = edges(plan, axes[1], seams);
  for (const Offsets& block : blocks) {
    add_thread(plan, block, threads[0]);
    add_thread(plan, block, threads[1]);
  }
  for (const Offsets& thread : threads)
    add_thread(plan, blocks[0], thread);
  if (!summary.structure.has_blocks && axes[1].empty())
    add_interior(plan);
  return plan;
}

std::vector<LooseGuard> find_loose_guards(const Summary& summary) {
  std::vector<LooseGuard> guards;
  for (const Structure::Axis& axis : summary.structure.axes) {
    if (axis.id.level != Level::Block || axis.id.stop.constant() || axis.id.stop.is_unknown())
      continue;
    const AtomId block = *axis.id.symbol.atom();
    const auto is_loose = [&](const Summary::Guard& guard) {
      const Size slack = guard.formula.size();
      const Size size = at_origin(summary, slack, std::nullopt);
      const Size width = size - at_origin(summary, slack, block);
      return guard.span && guard.formula.kind() == Formula::Kind::AtLeastZero &&
             symbols_of(slack).contains(block) &&
             std::ranges::none_of(symbols_of(slack),
                                  [&](AtomId id) {
                                    return summary.locals.contains(id) &&
                                           summary.locals.at(id).kind >
                                               Summary::Local::Kind::ThreadId;
                                  }) &&
             ceil_divide(size, width) == axis.id.stop && !modulo(size, width).constant();
    };
    for (const Summary::Access& access : summary.accesses) {
      const auto guard = std::ranges::find_if(access.path, is_loose);
      // Another guard may bound the same thread more tightly, by a size that we cannot relate.
      const auto bounds_block = [&](const Summary::Guard& other) {
        return other.span && symbols_of(other.formula).contains(block);
      };
      if (guard != access.path.end() && std::ranges::count_if(access.path, bounds_block) == 1 &&
          summary.kernel.body[access.buffer].scope == ir::Buffer::Scope::Launch &&
          !summary.kernel.body[access.buffer].shape &&
          summary.closure(summary.index_symbols(access)).contains(block)) {
        guards.push_back({&access, guard->span, guard->formula.size(),
                          at_origin(summary, guard->formula.size(), std::nullopt)});
        break;
      }
    }
  }
  return guards;
}

std::vector<Values> hint_overruns(const Summary& summary, const Probe& probe,
                                  std::span<const LooseGuard> guards) {
  AccessQueries questions(summary, probe.inputs, hint_steps);
  std::vector<Values> hints;
  for (const LooseGuard& guard : guards)
    add_threads(hints, questions.can_be_zero(*guard.access, guard.slack));
  for (const Summary::Access* access : distinct_accesses(summary)) {
    if (summary.kernel.body[access->buffer].shape &&
        !exceeds(hints.size() >= max_hints || questions.is_spent(), Budget::SolverSteps))
      add_threads(hints, questions.can_overrun(*access));
  }
  return hints;
}

std::vector<Values> hint_races(const Summary& summary, const Probe& probe, bool may_be_by_chance) {
  const ir::Body& body = summary.kernel.body;
  AccessQueries questions(summary, probe.inputs, hint_steps);
  std::vector<Values> hints;
  std::vector<const Summary::Access*> accesses =
      body.is_ordered ? std::vector<const Summary::Access*>() : distinct_accesses(summary);
  std::erase_if(accesses, [&](const Summary::Access* access) {
    return !may_be_by_chance && !summary.index_symbols(*access).empty();
  });
  std::size_t pairs = 0;
  for (const Summary::Access* store : accesses) {
    if (!body[store->op].as<ir::Store>() || body[store->buffer].scope > ir::Buffer::Scope::Block)
      continue;
    for (const Summary::Access* other : accesses) {
      if (other->buffer != store->buffer || (other < store && body[other->op].as<ir::Store>()))
        continue;
      if (exceeds(hints.size() >= max_hints || questions.is_spent() || ++pairs > max_pairs,
                  Budget::SolverSteps))
        return hints;
      add_threads(hints, questions.can_meet(*store, *other));
    }
  }
  return hints;
}

void add_hints(const Summary& summary, std::span<const Values> hints, Plan& plan) {
  const std::vector<Offsets> others = std::exchange(plan.threads, {});
  std::map<AtomId, ir::OpId> loops;
  for (const auto& [symbol, local] : summary.locals) {
    if (local.kind == Summary::Local::Kind::Iteration)
      loops[symbol] = *local.loop;
  }
  for (const Values& hint : hints) {
    Offsets thread;
    for (const auto& [axis, range] : llvm::zip(summary.structure.axes, plan.ranges)) {
      const auto id = hint.find(*axis.id.symbol.atom());
      thread.push_back(id == hint.end() ? 0
                                        : std::clamp<std::int64_t>(
                                              checked_add(id->second, -range.start).value_or(0), 0,
                                              range.count - 1));
    }
    for (const auto& [symbol, iteration] : hint) {
      if (!loops.contains(symbol) || iteration < 0)
        continue;
      plan.iterations[loops[symbol]].insert(iteration);
      if (summary.kernel.body[loops[symbol]].as<ir::Loop>()->sharing != ir::Loop::Sharing::Block)
        continue;
      for (const auto& [axis, range, offset] :
           llvm::zip(summary.structure.axes, plan.ranges, thread))
        offset = axis.id.level == Level::Thread ? iteration % range.count : offset;
    }
    add_thread(plan, {}, std::move(thread));
  }
  for (const Offsets& thread : others)
    add_thread(plan, {}, thread);
}

} // namespace kernlint::analyses
