#include "analyzer/analyses/races/conflicts.h"

#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"
#include "analyzer/support/sorting.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/MapVector.h>

namespace kernlint::analyses {
namespace {

using Touches = std::vector<const Touch*>;

/// One may be the whole of a struct, and the other one of its fields.
bool is_same_element(const Touch& first, const Touch& second) {
  return llvm::all_of(llvm::zip(first.index, second.index), [](const auto& pair) {
    return std::get<0>(pair).is_same(std::get<1>(pair));
  });
}

class Finder {
public:
  Finder(const Run& run, Suspects& suspects)
      : run_(run), body_(run.summary.kernel.body), suspects_(suspects) {}

  void search(const Touches& group) {
    const bool has_plain_access = std::ranges::any_of(group, [&](const Touch* touch) {
      return !body_[touch->op].as<ir::Atomic>() || is_for_block(*touch);
    });
    for (const Touch* store : group) {
      if (!has_plain_access || body_[store->op].as<ir::Load>())
        continue;
      comparisons_ += group.size();
      if (exceeds(comparisons_ > max_comparisons, Budget::Comparisons))
        return;
      for (const Touch* other : group) {
        if (are_concurrent(*store, *other) && !seen_.contains({store->op, other->op, nullptr}) &&
            conflicts(*store, *other, group))
          report(*store, *other, assumption_against(*store, *other, group),
                 basis_of(*store, *other));
      }
    }
  }

private:
  static constexpr std::size_t max_comparisons = 4'000'000;

  const ir::Buffer& buffer_of(const Touch& touch) const {
    return body_[ir::access_of(body_[touch.op])->buffer];
  }
  const Thread& thread_of(const Touch& touch) const { return run_.log.threads[touch.thread]; }

  bool is_volatile(const Touch& touch) const { return ir::access_of(body_[touch.op])->is_volatile; }
  bool is_for_block(const Touch& touch) const {
    const auto* atomic = body_[touch.op].as<ir::Atomic>();
    return atomic && atomic->is_for_block;
  }
  /// An atomic that builds up a result. Those that make locks and flags are meant to meet others.
  bool accumulates(const Touch& touch) const {
    const auto* atomic = body_[touch.op].as<ir::Atomic>();
    return atomic && is_one_of(atomic->update, "add sub and or xor") &&
           !run_.summary.structure[touch.op].is_used;
  }

  /// Stored values that we do not follow may well be equal, as the result of a reduction is in all
  /// threads of a block. They differ if one store makes them from different values, and no threads
  /// can have worked together on them.
  bool may_differ(const Touch& first, const Touch& second) const {
    const bool is_opaque = first.value.has(Scalar::Opaque);
    if (is_opaque != second.value.has(Scalar::Opaque) || first.value.is_same(second.value))
      return false;
    if (!is_opaque)
      return true;
    return first.op == second.op && thread_of(first).rank == thread_of(second).rank &&
           first.value.lineage() != second.value.lineage();
  }

  bool are_concurrent(const Touch& first, const Touch& second) const {
    const Thread& one = thread_of(first);
    const Thread& other = thread_of(second);
    if (one.block != other.block)
      return !first.may_be_ordered && !second.may_be_ordered &&
             first.grid_phase == second.grid_phase;
    if (first.may_be_ordered_in_block || second.may_be_ordered_in_block)
      return false;
    if (one.rank == other.rank)
      return first.own_loop != 0 && first.own_loop == second.own_loop &&
             first.own_iteration != second.own_iteration;
    const bool are_lanes_apart =
        body_.warp.is_in_lockstep
            ? first.op == second.op && first.is_first_pass && second.is_first_pass
            : first.warp_phase == second.warp_phase;
    return first.phase == second.phase && (one.warp != other.warp || are_lanes_apart);
  }

  /// An update such as `x = min(x, n)`, which changes nothing when it is made again.
  bool is_idempotent(const Touch& store) const {
    using ir::Operator;
    const auto* stored = store.is_update ? body_[store.op].as<ir::Store>() : nullptr;
    const auto* value = stored ? body_[stored->value].as<ir::Compute>() : nullptr;
    return value &&
           llvm::is_contained({Operator::Min, Operator::Max, Operator::BitAnd, Operator::BitOr},
                              value->op) &&
           llvm::is_contained(value->operands, run_.summary.structure[store.op].updated);
  }

  /// Whether the thread of `other` makes the same update, and `other` is a part of it or a later
  /// read.
  bool repeats_update(const Touch& store, const Touch& other, const Touches& group) const {
    return std::ranges::any_of(group, [&](const Touch* own) {
      return own->op == store.op && is_same_turn(*own, other) && own->value.is_same(store.value) &&
             (own == &other || other.op == run_.summary.structure[store.op].updated ||
              (body_[other.op].as<ir::Load>() && own < &other));
    });
  }

  bool conflicts(const Touch& store, const Touch& other, const Touches& group) const {
    const bool is_atomic = body_[store.op].as<ir::Atomic>() != nullptr;
    if (is_atomic && body_[other.op].as<ir::Atomic>())
      return is_for_block(store) && thread_of(store).block != thread_of(other).block;
    if (is_idempotent(store) && repeats_update(store, other, group))
      return false;
    // A volatile access is meant to meet others, but it still undoes an atomic update.
    if (is_volatile(store) || is_volatile(other))
      return !is_atomic && accumulates(other);
    if (!body_[other.op].as<ir::Load>())
      return !is_atomic &&
             (body_[other.op].as<ir::Atomic>() || store.is_update || may_differ(store, other));
    if (is_atomic)
      return buffer_of(store).scope == ir::Buffer::Scope::Block ||
             (accumulates(store) && std::ranges::all_of(store.index, &Scalar::is_known));
    // The reader has itself written the same value before.
    return store.is_update || std::ranges::none_of(group, [&](const Touch* touch) {
             return is_same_turn(*touch, other) && touch < &other &&
                    body_[touch->op].as<ir::Store>() && !may_differ(*touch, store);
           });
  }

  /// One thread makes both, in one parallel iteration and with no barrier between.
  static bool is_same_turn(const Touch& first, const Touch& second) {
    return first.thread == second.thread && first.counters == second.counters &&
           first.phase == second.phase;
  }

  const Assumption* assumption_against(const Touch& store, const Touch& other,
                                       const Touches& group) const {
    const auto is_later_atomic = [&](const Touch* touch) {
      return is_same_turn(*touch, other) && touch > &other && body_[touch->op].as<ir::Atomic>();
    };
    if (body_[other.op].as<ir::Load>() && body_[store.op].as<ir::Atomic>()) {
      if (std::ranges::any_of(group, is_later_atomic))
        return &assumptions::read_before_atomic;
    } else if (body_[other.op].as<ir::Load>() && is_relaxation(store, other, group)) {
      return &assumptions::relaxation_keeps_pivot;
    }
    return nullptr;
  }

  /// A conditional store or a `min`, whose thread has read the element in two places.
  bool is_relaxation(const Touch& store, const Touch& other, const Touches& group) const {
    const auto* value = body_[body_[store.op].as<ir::Store>()->value].as<ir::Compute>();
    const bool is_extreme =
        value && (value->op == ir::Operator::Min || value->op == ir::Operator::Max);
    std::set<ir::OpId> loads;
    for (const Touch* touch : group) {
      if (touch->thread == store.thread && touch->counters == store.counters && touch < &store &&
          body_[touch->op].as<ir::Load>())
        loads.insert(touch->op);
    }
    return (is_extreme || !store.guard.is_known()) && loads.contains(other.op) && loads.size() > 1;
  }

  /// An index such as `3 * i + j`, where only an input limits the counter `j`.
  bool has_free_column(const Touch& store) const {
    const Summary& summary = run_.summary;
    const Summary::Access* access = summary.access_at(store.op);
    if (!access || !access->index)
      return false;
    const auto has_free_limit = [&](AtomId counter) {
      return std::ranges::any_of(access->path, [&](const Summary::Guard& guard) {
        const Symbols symbols = symbols_of(guard.formula);
        return symbols.contains(counter) && std::ranges::any_of(symbols, [&](AtomId id) {
                 return !summary.locals.contains(id);
               });
      });
    };
    return std::ranges::any_of(*access->index, [&](Size index) {
      bool has_stride = false;
      bool has_counter = false;
      if (index.constant() || index.is_unknown())
        return false;
      for (const auto& [monomial, factor] : index.terms()) {
        const auto local = summary.locals.find(monomial.front());
        if (monomial.size() > 1 || local == summary.locals.end())
          continue;
        has_stride |= factor > 1;
        has_counter |= factor == 1 && local->second.kind == Summary::Local::Kind::Iteration &&
                       has_free_limit(local->first);
      }
      return has_stride && has_counter;
    });
  }

  static std::optional<Race::Basis> basis_of(const Touch& first, const Touch& second) {
    const auto is_free = [](const Touch& touch) {
      return touch.guard.is_known() || touch.guard.is_data();
    };
    const bool is_one_update =
        first.op == second.op && first.is_update && is_free(first) && is_free(second);
    if (!is_same_element(first, second))
      return is_one_update ? std::optional(Race::Basis::DataRepeats) : std::nullopt;
    // Code under a condition on data is there to be run, so some data lets one thread pass.
    if (first.guard.is_same(second.guard) ||
        (is_free(first) && is_free(second) && (first.guard.is_known() || second.guard.is_known())))
      return Race::Basis::Certain;
    return is_one_update ? std::optional(Race::Basis::DataPasses) : std::nullopt;
  }

  std::int64_t outer_loop(const Touch& touch) const {
    const Summary::Access* access = run_.summary.access_at(touch.op);
    return !access || access->levels.empty()
               ? 0
               : static_cast<std::int64_t>(access->levels.front().loop);
  }

  void report(const Touch& store, const Touch& other, const Assumption* dropped_by,
              std::optional<Race::Basis> basis) {
    constexpr std::size_t max_reported = 256;
    if (!basis || exceeds(seen_.size() >= max_reported, Budget::Comparisons) ||
        !seen_.emplace(store.op, other.op, dropped_by).second)
      return;
    if (!dropped_by && has_free_column(store))
      dropped_by = &assumptions::columns_fit_stride;
    const bool is_within_block = thread_of(store).block == thread_of(other).block;
    // In a block's own memory, one missing barrier lets all accesses after the last one race.
    std::int64_t group =
        buffer_of(store).scope == ir::Buffer::Scope::Block && basis == Race::Basis::Certain
            ? -1 - static_cast<std::int64_t>(store.last_barrier)
            : static_cast<std::int64_t>(ir::access_of(body_[store.op])->buffer);
    group = mix(mix(group, run_.summary.structure.axes.empty() ? outer_loop(store) : 0),
                basis == Race::Basis::DataRepeats ? 1 : 0);
    Symbols inputs;
    for (const Summary::Access& access : run_.summary.accesses) {
      if (access.op == store.op || access.op == other.op)
        inputs.merge(run_.summary.closure(run_.summary.index_symbols(access)));
    }
    const Race race{{},
                    *basis,
                    event_of(run_, store),
                    event_of(run_, other),
                    is_within_block,
                    is_for_block(store) && body_[other.op].as<ir::Atomic>() != nullptr};
    const Point& thread = race.first.by.thread;
    const bool needs_depth = thread.size() == 3 && thread[2] != race.second.by.thread[2];
    suspects_.push_back({store.op, other.op, group, race, std::move(inputs), dropped_by,
                         static_cast<int>(*basis), needs_depth});
  }

  const Run& run_;
  const ir::Body& body_;
  Suspects& suspects_;
  std::size_t comparisons_ = 0;
  std::set<std::tuple<ir::OpId, ir::OpId, const Assumption*>> seen_;
};

/// A thread that never uses what it has loaded cannot tell whether the load raced.
bool is_value_used(const Run& run, const Touch& load) {
  const Traits& traits = run.summary.structure[load.op];
  return traits.is_used &&
         (!traits.used_in || run.log.threads[load.thread].arms.contains(*traits.used_in));
}

/// By buffer: the fewest subscripts that any of its accesses has, if it has some.
using Depths = std::map<ir::BufferId, std::size_t>;

Depths depths_in(const Summary& summary) {
  Depths depths;
  for (const Summary::Access& access : summary.accesses) {
    if (!access.index || access.index->empty())
      continue;
    std::size_t& depth = depths.try_emplace(access.buffer, SIZE_MAX).first->second;
    depth = std::min(depth, access.index->size());
  }
  return depths;
}

/// Equal for touches that may be at one element: all loaded subscripts count as alike, and so do
/// the fields of a struct that is also accessed whole.
std::optional<std::int64_t> place_of(const Run& run, const Depths& depths, const Touch& touch) {
  const ir::Body& body = run.summary.kernel.body;
  const ir::Access& access = *ir::access_of(body[touch.op]);
  const ir::Buffer::Scope scope = body[access.buffer].scope;
  if (body[touch.op].as<ir::Load>() && (access.is_volatile || !is_value_used(run, touch)))
    return std::nullopt;
  std::int64_t place =
      mix(static_cast<std::int64_t>(access.buffer),
          scope == ir::Buffer::Scope::Block ? run.log.threads[touch.thread].block : 0);
  const auto depth = depths.find(access.buffer);
  const bool is_field = depth != depths.end() && depth->second < touch.index.size() &&
                        access.subscripts &&
                        (*access.subscripts)[depth->second].kind == ir::Subscript::Kind::Field;
  for (const auto [axis, index] : llvm::enumerate(touch.index)) {
    if (index.has(Scalar::Overflowed) || (!index.is_known() && !index.is_data()))
      return std::nullopt;
    if (!is_field || axis < depth->second)
      place = mix(place, index.is_known() ? index.number : mix(0, 0));
  }
  return place;
}

} // namespace

void find_conflicts(const Run& run, Suspects& suspects) {
  // In the order of their first touches, so that witnesses have small numbers.
  llvm::MapVector<std::uint64_t, Touches, std::unordered_map<std::uint64_t, unsigned>> groups;
  const Depths depths = depths_in(run.summary);
  for (const Touch& touch : run.log.touches) {
    if (const auto place = place_of(run, depths, touch))
      groups[*place].push_back(&touch);
  }
  Finder finder(run, suspects);
  for (auto& [place, group] : groups) {
    stable_sort_by(
        group, [&](const Touch* touch) { return std::tie(run.log.threads[touch->thread].ids); });
    finder.search(group);
  }
}

} // namespace kernlint::analyses
