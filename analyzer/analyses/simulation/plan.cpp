#include "analyzer/analyses/simulation/plan.h"

#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

#include <cmath>

namespace kernlint::analyses {
namespace {

using Level = ir::ParallelId::Level;
using Offsets = std::vector<std::int64_t>;

constexpr std::size_t max_hints = 64;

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

/// Whether data decides each subscript that is not constant. No choice of threads then steers it.
bool is_steered_by_data(const Summary& summary, const Summary::Access& access) {
  const auto is_loaded = [&](Size index) {
    return std::ranges::any_of(summary.closure(symbols_of(index)), [&](AtomId id) {
      return summary.locals.contains(id) && summary.locals.at(id).load;
    });
  };
  return std::ranges::any_of(*access.index, is_loaded) &&
         std::ranges::all_of(*access.index,
                             [&](Size index) { return index.constant() || is_loaded(index); });
}

bool are_reached_alike(const Summary::Access& first, const Summary::Access& second) {
  const auto place = [](const Summary::Level& level) {
    return std::pair(level.loop, level.segment);
  };
  return std::ranges::equal(first.path, second.path, {}, &Summary::Guard::formula,
                            &Summary::Guard::formula) &&
         std::ranges::equal(first.levels, second.levels, {}, place, place);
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

DistinctAccesses distinct_accesses(const Summary& summary,
                                   llvm::function_ref<bool(const Summary::Access&)> is_wanted) {
  using Look =
      std::tuple<ir::BufferId, std::size_t, std::vector<Size>, std::uint64_t, std::size_t, Span>;
  std::map<Look, const Summary::Access*> seen;
  DistinctAccesses distinct;
  for (const Summary::Access& access : llvm::make_filter_range(summary.accesses, is_wanted)) {
    if (!summary.has_known_index(access) || is_steered_by_data(summary, access)) {
      distinct.stand_for_all = false;
      continue;
    }
    const auto [entry, is_new] =
        seen.emplace(Look(access.buffer, summary.kernel.body[access.op].node.index(), *access.index,
                          summary.structure[access.op].phases, access.path.size(),
                          access.path.empty() ? Span() : access.path.back().span),
                     &access);
    if (is_new)
      distinct.accesses.push_back(&access);
    else
      distinct.stand_for_all &= are_reached_alike(access, *entry->second);
  }
  return distinct;
}

void Hints::add(const Answer& answer) {
  is_refuted &= answer.is_possible == Truth::No;
  for (const Values& thread : answer.threads) {
    if (!thread.empty() && std::ranges::count(threads, thread) == 0)
      threads.push_back(thread);
  }
}

bool Hints::is_spent() const {
  return exceeds(threads.size() >= max_hints || queries.is_spent(), Budget::SolverSteps);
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
