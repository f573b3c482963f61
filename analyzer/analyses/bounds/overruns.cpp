// Touches that leave their buffer.
#include "analyzer/analyses/simulation/suspects.h"
#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Local = Summary::Local;

/// What decides how far one subscript goes.
struct Reach {
  /// The inputs in the index itself, and those in the guards and ranges of its ids and counters.
  Symbols direct;
  Symbols limits;
  /// Those of `limits` that end a loop.
  Symbols counts;
  Span guard;
  bool follows_grid = false;
  /// It gets smaller as a loop goes on.
  bool falls = false;
  bool is_opaque = false;
};

Reach reach_of(const Summary& summary, const Summary::Access& access, Size index) {
  Reach reach{.is_opaque = index.is_unknown()};
  Symbols locals;
  for (const AtomId id : summary.closure(symbols_of(index))) {
    const auto local = summary.locals.find(id);
    (local == summary.locals.end() ? reach.direct : locals).insert(id);
    reach.follows_grid |=
        local != summary.locals.end() && local->second.kind == Local::Kind::BlockId;
  }
  const auto is_counter = [&](AtomId id) {
    return locals.contains(id) && summary.locals.at(id).kind == Local::Kind::Iteration;
  };
  for (const auto& [monomial, coefficient] : index.terms())
    reach.falls |= coefficient < 0 && std::ranges::any_of(monomial, is_counter);
  for (const Structure::Axis& axis : summary.structure.axes)
    reach.is_opaque |= axis.id.stop.is_unknown() && locals.contains(*axis.id.symbol.atom());
  for (const Summary::Guard& guard : access.path) {
    const Symbols symbols = summary.closure(symbols_of(guard.formula));
    if (std::ranges::none_of(symbols, [&](AtomId id) { return locals.contains(id); }))
      continue;
    const auto is_its_loop = [&](const Summary::Level& level) {
      return summary.kernel.body[level.loop].span == guard.span;
    };
    if (std::ranges::none_of(access.levels, is_its_loop) || (!reach.guard && !reach.follows_grid))
      reach.guard = guard.span.or_else(reach.guard);
    const bool is_count = std::ranges::any_of(access.levels, is_its_loop);
    for (const AtomId id : symbols) {
      if (is_count && !summary.locals.contains(id))
        reach.counts.insert(id);
      if (!summary.locals.contains(id))
        reach.limits.insert(id);
      else
        reach.is_opaque |= summary.locals.at(id).is_opaque;
    }
  }
  return reach;
}

/// An index and an extent that hang on different inputs may be tied by a contract. So each input
/// of the one must be an input of the other.
bool are_related(const Summary& summary, const Reach& reach, const Shape& shape, std::size_t axis,
                 bool is_below) {
  Symbols allowed;
  for (const Size extent : shape)
    add_symbols(extent, allowed);
  // In `a[1 - k]` with `k < depth`, callers may well keep `depth` small.
  if (is_below && reach.falls && !std::ranges::includes(allowed, reach.limits))
    return false;
  Symbols grid;
  for (const Structure::Axis& each : summary.structure.axes) {
    if (each.id.level != ir::ParallelId::Level::Thread)
      add_symbols(each.id.stop, grid);
  }
  // No contract keeps the grid small for the sake of an index that does not follow it, unless a
  // loop counts as far. None keeps the block small that the grid is divided by.
  for (const Structure::Axis& each : summary.structure.axes) {
    for (const AtomId id : symbols_of(each.id.stop)) {
      if (grid.contains(id) && (each.id.level == ir::ParallelId::Level::Thread
                                    ? !allowed.empty()
                                    : !reach.follows_grid && !reach.counts.contains(id)))
        allowed.insert(id);
    }
  }
  const auto is_allowed = [&](AtomId id) { return allowed.contains(id); };
  // The larger or smaller of two inputs is meant for sizes of which the probes know nothing.
  bool is_chosen = false;
  for_each_atom(shape[axis], [&](AtomId /*id*/, const Atom& atom) {
    is_chosen |= (atom.kind == Atom::Kind::Min || atom.kind == Atom::Kind::Max) &&
                 !atom.left.constant() && !atom.right.constant();
  });
  if (is_chosen || reach.is_opaque || !std::ranges::all_of(reach.direct, is_allowed))
    return false;
  // The probes differ enough for the start of a range: it is constant, or large at each.
  return is_below || (std::ranges::all_of(reach.limits, is_allowed) &&
                      std::ranges::all_of(symbols_of(shape[axis]), [&](AtomId id) {
                        return reach.direct.contains(id) || reach.limits.contains(id);
                      }));
}

class Finder {
public:
  Finder(const Run& run, Suspects& suspects)
      : run_(run), summary_(run.summary), body_(run.summary.kernel.body), suspects_(suspects) {}

  void check(const Touch& touch) {
    const ir::Access& access = *ir::access_of(body_[touch.op]);
    const auto* overflowed = llvm::find_if(
        touch.index, [](const Scalar& index) { return index.has(Scalar::Overflowed); });
    if (overflowed != touch.index.end())
      return check_overflow(touch, overflowed->origin);
    const Shape& shape = body_[access.buffer].shape.value_or(Shape());
    for (std::size_t axis = 0; axis < shape.size() && axis < touch.index.size(); ++axis) {
      const Bound extent = run_.probe.value_of(shape[axis]);
      if (extent == 0 && body_[access.buffer].is_dynamic)
        return report(touch, {{}, visit_of(run_, touch), axis, 0, 0}, {});
      if (extent && access.subscripts && touch.index[axis].is_known() &&
          (*access.subscripts)[axis].kind == ir::Subscript::Kind::Index)
        check_axis(touch, (*access.subscripts)[axis], shape, axis);
    }
  }

  void check(const Touch& touch, const LooseGuard& guard) {
    const std::vector<std::int64_t>& ids = run_.log.threads[touch.thread].ids;
    Probe with_ids = run_.probe;
    for (const auto& [axis, id] : llvm::zip(summary_.structure.axes, ids))
      with_ids.inputs[*axis.id.symbol.atom()] = id;
    if (with_ids.value_of(guard.slack) == 0 && seen_.insert(touch.op).second) {
      const Overshoot fault{{},
                            visit_of(run_, touch),
                            guard.span,
                            to_string(guard.size),
                            run_.probe.value_of(guard.size).value_or(0)};
      suspects_.push_back({touch.op, touch.op, 0, fault, symbols_of(guard.size)});
    }
  }

private:
  const Summary::Access* summarized(const Touch& touch) const {
    const auto access = std::ranges::find(summary_.accesses, touch.op, &Summary::Access::op);
    return access == summary_.accesses.end() || !access->index ? nullptr : &*access;
  }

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
        (is_below || last >= extent) && !seen_.contains(touch.op) ? summarized(touch) : nullptr;
    if (!access)
      return;
    Reach reach = reach_of(summary_, *access, (*access->index)[axis]);
    if (!are_related(summary_, reach, shape, axis, is_below))
      return;
    reach.direct.merge(reach.limits);
    add_symbols(shape[axis], reach.direct);
    report(touch,
           {{},
            visit_of(run_, touch),
            axis,
            extent,
            is_below ? first : last,
            reach.guard,
            reach.follows_grid},
           std::move(reach.direct));
  }

  void report(const Touch& touch, const Overrun& fault, Symbols inputs) {
    const ir::Access& access = *ir::access_of(body_[touch.op]);
    // One bad range or guard overruns all the launch's buffers alike.
    const std::int64_t group = access.has_own_guard ? fault.guard.or_else(fault.visit.span).begin
                               : body_[access.buffer].scope == ir::Buffer::Scope::Launch
                                   ? std::int64_t{-1}
                                   : static_cast<std::int64_t>(access.buffer);
    if (seen_.insert(touch.op).second)
      suspects_.push_back({touch.op, touch.op, group, fault, std::move(inputs)});
  }

  /// Only sizes that the program itself gives can show that.
  void check_overflow(const Touch& touch, ir::OpId product) {
    const Summary::Access* access = seen_.contains(touch.op) ? nullptr : summarized(touch);
    const auto is_fixed = [&](Size index) {
      const Reach reach = reach_of(summary_, *access, index);
      return !reach.is_opaque && reach.direct.empty() && reach.limits.empty();
    };
    if (access && std::ranges::all_of(*access->index, is_fixed) && seen_.insert(touch.op).second)
      suspects_.push_back(
          {product, product, static_cast<std::int64_t>(product),
           Overflow{{}, visit_of(run_, touch), body_[product].span, body_[product].type}});
  }

  const Run& run_;
  const Summary& summary_;
  const ir::Body& body_;
  Suspects& suspects_;
  std::set<ir::OpId> seen_;
};

} // namespace

void find_overruns(const Run& run, std::span<const LooseGuard> guards, Suspects& suspects) {
  Finder finder(run, suspects);
  for (const Touch& touch : run.log.touches) {
    if (!touch.doubt.is_known())
      continue;
    finder.check(touch);
    for (const LooseGuard& guard : guards) {
      if (guard.access->op == touch.op)
        finder.check(touch, guard);
    }
  }
}

} // namespace kernlint::analyses
