// Guards that are off by one, as `if (i > n) return;` is under a grid that is rounded up from `n`.
#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/simulation/simulator.h"

namespace kernlint::analyses {
namespace {

using Level = ir::ParallelId::Level;

struct LooseGuard {
  const Summary::Access* access;
  Span span;
  /// It is 0 in the thread just past the size.
  Size slack;
  Size size;
};

/// With all ids and counters at 0, except that `one` is 1.
Size at_origin(const Summary& summary, Size size, std::optional<AtomId> one) {
  return substitute(size, [&](AtomId id) {
    return summary.locals.contains(id) ? std::optional<Size>(id == one ? 1 : 0) : std::nullopt;
  });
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

void check_guard(const Run& run, const LooseGuard& guard, Suspects& suspects) {
  for (const Touch& touch : run.log.touches) {
    if (touch.op != guard.access->op || !touch.guard.is_known())
      continue;
    Probe with_ids = run.probe;
    for (const auto& [axis, id] :
         llvm::zip(run.summary.structure.axes, run.log.threads[touch.thread].ids))
      with_ids.inputs[*axis.id.symbol.atom()] = id;
    if (with_ids.value_of(guard.slack) != 0)
      continue;
    const Overshoot fault{{},
                          event_of(run, touch),
                          guard.span,
                          to_string(guard.size),
                          run.probe.value_of(guard.size).value_or(0)};
    return suspects.push_back({touch.op, touch.op, 0, fault, symbols_of(guard.size)});
  }
}

} // namespace

std::vector<Overshoot> find_overshoots(KernelAnalysis& analysis) {
  Simulator* simulator = analysis.simulator();
  const auto guards =
      simulator ? find_loose_guards(simulator->summary()) : std::vector<LooseGuard>();
  if (guards.empty())
    return {};
  const auto extend_plan = [&](Probe::Kind /*kind*/, const Probe& probe, Plan& plan) {
    Hints hints(simulator->summary(), probe);
    for (const LooseGuard& guard : guards)
      hints.add(hints.queries.can_be_zero(*guard.access, guard.slack));
    add_hints(simulator->summary(), hints.threads, plan);
  };
  const auto find_suspects = [&](const Run& run, Suspects& suspects) {
    for (const LooseGuard& guard : guards)
      check_guard(run, guard, suspects);
  };
  return simulator->find<Overshoot>({find_suspects, extend_plan});
}

} // namespace kernlint::analyses
