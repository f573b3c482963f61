// Accesses whose index leaves a known extent.
#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/bounds/reach.h"
#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

#include <llvm/ADT/DenseSet.h>

namespace kernlint::analyses {
namespace {

Symbols symbols_in(const Shape& shape) {
  Symbols symbols;
  for (const Size extent : shape)
    add_symbols(extent, symbols);
  return symbols;
}

/// An index and an extent that depend on different inputs may be tied by a contract. So each input
/// of the one must be an input of the other.
bool are_related(const Summary& summary, const Reach& reach, const Shape& shape, std::size_t axis,
                 bool is_below) {
  Symbols allowed = symbols_in(shape);
  Symbols grid;
  for (const Structure::Axis& each : summary.structure.axes) {
    if (each.id.level != ir::ParallelId::Level::Thread)
      add_symbols(each.id.stop, grid);
  }
  // If the index ignores the block id, the sizes of the grid cannot excuse it, unless a loop counts
  // up to them. Nor can the size of the block, if the grid is divided by it.
  for (const Structure::Axis& each : summary.structure.axes) {
    for (const AtomId id : symbols_of(each.id.stop)) {
      if (grid.contains(id) && (each.id.level == ir::ParallelId::Level::Thread
                                    ? !allowed.empty()
                                    : !reach.follows_grid && !reach.counts.contains(id)))
        allowed.insert(id);
    }
  }
  // Nor can the size of a tile that the grid is divided by.
  for (const Structure::Axis& each : summary.structure.axes) {
    for_each_atom(each.id.stop, [&](AtomId /*id*/, const Atom& atom) {
      if (atom.kind == Atom::Kind::FloorDivide && atom.right.atom() &&
          divided_size(each.id.stop, atom.right) == shape[axis])
        allowed.insert(*atom.right.atom());
    });
  }
  const auto is_allowed = [&](AtomId id) { return allowed.contains(id); };
  if (reach.is_opaque || !std::ranges::all_of(reach.direct, is_allowed))
    return false;
  // The probes differ enough for the start of a range: it is constant, or large at each.
  return is_below || (std::ranges::all_of(reach.limits, is_allowed) &&
                      std::ranges::all_of(symbols_of(shape[axis]), [&](AtomId id) {
                        return reach.direct.contains(id) || reach.limits.contains(id);
                      }));
}

bool is_min_or_max_of_inputs(Size extent) {
  bool found = false;
  for_each_atom(extent, [&](AtomId /*id*/, const Atom& atom) {
    found |= (atom.kind == Atom::Kind::Min || atom.kind == Atom::Kind::Max) &&
             !atom.left.constant() && !atom.right.constant();
  });
  return found;
}

class Finder {
public:
  Finder(const Run& run, const Prober& prober, Suspects& suspects)
      : run_(run), prober_(prober), summary_(run.summary), body_(run.summary.kernel.body),
        suspects_(suspects) {}

  void check(const Touch& touch) {
    const ir::Access& access = *ir::access_of(body_[touch.op]);
    const ir::Buffer& buffer = body_[access.buffer];
    // Data often keeps a thread within a caller's array, as a flag on the last element does. It
    // knows nothing of the size of the kernel's own.
    const bool may_pass = touch.guard.is_data() && touch.is_branched && !buffer.is_dynamic &&
                          buffer.scope == ir::Buffer::Scope::Block;
    if (!buffer.shape || (!touch.guard.is_known() && !may_pass) ||
        llvm::any_of(touch.index, [](const Scalar& one) { return one.has(Scalar::Overflowed); }))
      return;
    const Shape& shape = *buffer.shape;
    for (std::size_t axis = 0; axis < shape.size() && axis < touch.index.size(); ++axis) {
      const Bound extent = run_.probe.value_of(shape[axis]);
      if (extent == 0 && buffer.is_dynamic)
        return report(touch, {{}, event_of(run_, touch), axis, 0, 0}, {}, nullptr);
      if (extent && access.subscripts && touch.index[axis].is_known() &&
          (*access.subscripts)[axis].kind == ir::Subscript::Kind::Index)
        check_axis(touch, (*access.subscripts)[axis], shape, axis);
    }
  }

private:
  void check_axis(const Touch& touch, const ir::Subscript& subscript, const Shape& shape,
                  std::size_t axis) {
    const std::int64_t extent = *run_.probe.value_of(shape[axis]);
    // An unsigned index that went below zero has wrapped around.
    const std::int64_t given = touch.index[axis].number;
    const std::int64_t first =
        given >> 16U == 0xffff && given >= extent ? static_cast<std::int32_t>(given) : given;
    const std::int64_t last =
        checked_add(first, run_.probe.value_of((subscript.length.value_or(1) - 1) * subscript.step))
            .value_or(first);
    const bool is_below = first < (body_.wraps_negative ? -extent : 0);
    const Summary::Access* access =
        (is_below || last >= extent) && !seen_.contains({touch.op, nullptr})
            ? summary_.access_at(touch.op)
            : nullptr;
    if (!access || !access->index)
      return;
    const Reach reach = reach_of(summary_, *access, (*access->index)[axis],
                                 run_.log.threads[touch.thread].rank == 0);
    if (!are_related(summary_, reach, shape, axis, is_below))
      return;
    Symbols inputs = reach.direct;
    inputs.insert(reach.limits.begin(), reach.limits.end());
    add_symbols(shape[axis], inputs);

    const Assumption* dropped_by = nullptr;
    if (is_below && reach.falls && !std::ranges::includes(symbols_in(shape), reach.limits))
      dropped_by = &assumptions::backward_loop_is_short;
    else if (is_min_or_max_of_inputs(shape[axis]))
      dropped_by = &assumptions::chosen_extent_fits;
    else if (std::ranges::any_of(inputs, [&](AtomId id) { return prober_.is_margin(id); }))
      dropped_by = &assumptions::margin_is_wide_enough;
    report(touch,
           {{},
            event_of(run_, touch),
            axis,
            extent,
            is_below ? first : last,
            reach.guard,
            reach.follows_grid,
            touch.guard.is_known() ? Overrun::Basis::Certain : Overrun::Basis::DataPasses,
            {},
            0,
            !touch.index[axis].has(Scalar::Varies)},
           std::move(inputs), dropped_by);
  }

  void report(const Touch& touch, const Overrun& fault, Symbols inputs,
              const Assumption* dropped_by) {
    const ir::Access& access = *ir::access_of(body_[touch.op]);
    // One bad range or guard overruns all the launch's buffers alike.
    const std::int64_t group = access.has_own_guard ? fault.guard.or_else(fault.access.span).begin
                               : body_[access.buffer].scope == ir::Buffer::Scope::Launch
                                   ? std::int64_t{-1}
                                   : static_cast<std::int64_t>(access.buffer);
    if (seen_.emplace(touch.op, dropped_by).second)
      suspects_.push_back({touch.op, touch.op, group, fault, std::move(inputs), dropped_by,
                           static_cast<int>(fault.basis)});
  }

  const Run& run_;
  const Prober& prober_;
  const Summary& summary_;
  const ir::Body& body_;
  Suspects& suspects_;
  std::set<std::pair<ir::OpId, const Assumption*>> seen_;
};

bool has_known_extent(const ir::Buffer& buffer) {
  return buffer.shape && !std::ranges::all_of(*buffer.shape, &Size::is_unknown);
}

/// Whether the largest index passes an extent by a constant, in loops that run to their ends.
bool plainly_passes_extent(const Summary& summary, const Summary::Access& access) {
  const std::optional<Shape>& shape = summary.kernel.body[access.buffer].shape;
  const auto may_end_early = [&](const Summary::Level& level) {
    return summary.structure[level.loop].breaks || summary.structure[level.loop].returns;
  };
  return shape && access.index && std::ranges::none_of(access.levels, may_end_early) &&
         llvm::any_of(llvm::zip(*access.index, *shape), [&](const auto& axis) {
           const auto& [index, extent] = axis;
           return (largest_at(summary, access, index) - extent).constant() >= 0;
         });
}

/// `index` as the first thread of a block has it.
Size in_first_thread(const Summary& summary, Size index) {
  return substitute(index, [&](AtomId id) -> std::optional<Size> {
    const auto local = summary.locals.find(id);
    const bool is_thread_id =
        local != summary.locals.end() && local->second.kind == Summary::Local::Kind::ThreadId;
    return is_thread_id ? std::optional<Size>(0) : std::nullopt;
  });
}

/// Whether an overrun at this access would be reported, were it to happen.
bool is_of_interest(const Summary& summary, const Summary::Access& access) {
  const ir::Buffer& buffer = summary.kernel.body[access.buffer];
  if (!has_known_extent(buffer))
    return false;
  // A launch may give a dynamic buffer no bytes, and then any access overruns it.
  if (buffer.is_dynamic)
    return true;
  if (!access.index)
    return false;
  const Shape& shape = *buffer.shape;
  for (std::size_t axis = 0; axis < shape.size() && axis < access.index->size(); ++axis) {
    const Size index = (*access.index)[axis];
    const Interval range = range_of(index);
    const bool may_be_below = !(range.low >= 0);
    if (shape[axis].is_unknown() ||
        (!may_be_below && range.high && range.high < shape[axis].constant()))
      continue;
    const std::optional<std::int64_t> first = range_of(in_first_thread(summary, index)).high;
    const bool may_first_overrun = !first || !(first < shape[axis].constant());
    if (are_related(summary, reach_of(summary, access, index, may_first_overrun), shape, axis,
                    may_be_below))
      return true;
  }
  return false;
}

std::vector<Overrun> overruns_in(Simulator& simulator) {
  const Summary& summary = simulator.summary();
  llvm::DenseSet<ir::OpId> watched;
  for (const Summary::Access& access : summary.accesses) {
    if (is_of_interest(summary, access))
      watched.insert(access.op);
  }
  if (watched.empty())
    return {};
  const auto is_watched = [&](ir::OpId op) { return watched.contains(op); };
  const DistinctAccesses distinct = distinct_accesses(
      summary, [&](const Summary::Access& access) { return is_watched(access.op); });
  const auto extend_plan = [&](Probe::Kind kind, const Probe& probe, Plan& plan) {
    Hints hints(summary, probe);
    for (const Summary::Access* access : distinct.accesses)
      hints.add(hints.is_spent() ? Answer{Truth::Maybe} : hints.queries.can_overrun(*access));
    if (kind == Probe::Kind::Ordinary && hints.is_refuted && distinct.stand_for_all)
      plan.threads.clear();
    else
      add_hints(summary, hints.threads, plan);
  };
  const auto find_suspects = [&](const Run& run, Suspects& suspects) {
    Finder finder(run, simulator.prober(), suspects);
    for (const Touch& touch : run.log.touches)
      finder.check(touch);
  };
  return simulator.find<Overrun>({find_suspects, extend_plan, is_watched});
}

} // namespace

std::vector<Overrun> find_overruns(KernelAnalysis& analysis) {
  Simulator* simulator = analysis.simulator();
  return simulator &&
                 std::ranges::any_of(simulator->summary().kernel.body.buffers, has_known_extent)
             ? overruns_in(*simulator)
             : std::vector<Overrun>();
}

// Most functions have loops, and running them all would cost more than the rest of the analysis. So
// a run only confirms what the polynomials show.
std::vector<Overrun> find_loop_overruns(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  const Summary* summary =
      !kernel.has_ids() && std::ranges::any_of(kernel.body.buffers, has_known_extent)
          ? analysis.summary()
          : nullptr;
  if (!summary)
    return {};
  std::set<ir::OpId> suspected;
  for (const Summary::Access& access : summary->accesses) {
    if (plainly_passes_extent(*summary, access))
      suspected.insert(access.op);
  }
  if (suspected.empty())
    return {};
  Simulator simulator(kernel, analysis.file.sizes);
  std::vector<Overrun> found = overruns_in(simulator);
  std::erase_if(found, [&](const Overrun& one) { return !suspected.contains(one.access.op); });
  return found;
}

} // namespace kernlint::analyses
