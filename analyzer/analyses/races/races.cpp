// Pairs of touches at one element that nothing orders.
#include "analyzer/analyses/simulation/suspects.h"
#include "analyzer/ir/walk.h"
#include "analyzer/support/sorting.h"

#include <llvm/ADT/MapVector.h>

namespace kernlint::analyses {
namespace {

using Touches = std::vector<const Touch*>;

bool is_same_element(const Touch& first, const Touch& second) {
  return std::ranges::equal(first.index, second.index, &Scalar::is_same);
}

class Finder {
public:
  Finder(const Run& run, Suspects& suspects)
      : run_(run), body_(run.summary.kernel.body), suspects_(suspects) {}

  void search(const Touches& group) {
    const bool has_plain_access = std::ranges::any_of(
        group, [&](const Touch* touch) { return !body_[touch->op].as<ir::Atomic>(); });
    for (const Touch* store : group) {
      if (!has_plain_access || body_[store->op].as<ir::Load>())
        continue;
      comparisons_ += group.size();
      if (exceeds(comparisons_ > max_comparisons, Budget::Comparisons))
        return;
      for (const Touch* other : group) {
        if (are_concurrent(*store, *other) && !seen_.contains({store->op, other->op}) &&
            conflicts(*store, *other, group))
          report(*store, *other);
      }
    }
  }

private:
  static constexpr std::size_t max_comparisons = 4'000'000;

  const ir::Buffer& buffer_of(const Touch& touch) const {
    return body_[ir::access_of(body_[touch.op])->buffer];
  }
  const Thread& thread_of(const Touch& touch) const { return run_.log.threads[touch.thread]; }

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
      return !first.may_be_ordered && !second.may_be_ordered;
    if (first.may_be_ordered_in_block || second.may_be_ordered_in_block)
      return false;
    if (one.rank == other.rank)
      return first.own_loop != 0 && first.own_loop == second.own_loop &&
             first.own_iteration != second.own_iteration;
    return first.phase == second.phase && (one.rank / warp_size != other.rank / warp_size ||
                                           first.warp_phase == second.warp_phase);
  }

  bool conflicts(const Touch& store, const Touch& other, const Touches& group) const {
    const bool is_atomic = body_[store.op].as<ir::Atomic>() != nullptr;
    if (!body_[other.op].as<ir::Load>())
      return !is_atomic &&
             (body_[other.op].as<ir::Atomic>() || store.is_update || may_differ(store, other));
    const auto own = [&](const Touch* touch) {
      return touch->thread == other.thread && touch->counters == other.counters &&
             touch->phase == other.phase;
    };
    // A look before an atomic only saves work.
    if (is_atomic)
      return buffer_of(store).scope == ir::Buffer::Scope::Block &&
             std::ranges::none_of(group, [&](const Touch* touch) {
               return own(touch) && touch > &other && body_[touch->op].as<ir::Atomic>();
             });
    if (is_relaxation(store, other, group))
      return false;
    // The reader has itself written the same value before.
    return store.is_update || std::ranges::none_of(group, [&](const Touch* touch) {
             return own(touch) && touch < &other && body_[touch->op].as<ir::Store>() &&
                    !may_differ(*touch, store);
           });
  }

  /// In Floyd and Warshall's `d[i, j] = min(d[i, j], d[i, k] + d[k, j])`, the iteration that owns
  /// the shared row compares each element with itself, and leaves it as it is.
  bool is_relaxation(const Touch& store, const Touch& other, const Touches& group) const {
    const auto* value = body_[body_[store.op].as<ir::Store>()->value].as<ir::Compute>();
    const bool is_extreme =
        value && (value->op == ir::Operator::Min || value->op == ir::Operator::Max);
    std::set<ir::OpId> loads;
    for (const Touch* touch : group) {
      if (touch->thread == store.thread && touch->counters == store.counters &&
          body_[touch->op].as<ir::Load>())
        loads.insert(touch->op);
    }
    return (is_extreme || !store.doubt.is_known()) && loads.contains(other.op) && loads.size() > 1;
  }

  /// In `out[3 * i + j]` with `j < m`, the callers may well keep `m` within the constant stride.
  bool has_room_by_contract(const Touch& store) const {
    const Summary& summary = run_.summary;
    const auto access = std::ranges::find(summary.accesses, store.op, &Summary::Access::op);
    if (access == summary.accesses.end() || !access->index)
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
      return touch.doubt.is_known() || touch.doubt.is_data();
    };
    const bool is_one_update =
        first.op == second.op && first.is_update && is_free(first) && is_free(second);
    if (!is_same_element(first, second))
      return is_one_update ? std::optional(Race::Basis::DataRepeats) : std::nullopt;
    // Code under a condition on data is there to be run, so some data lets one thread pass.
    if (first.doubt.is_same(second.doubt) ||
        (is_free(first) && is_free(second) && (first.doubt.is_known() || second.doubt.is_known())))
      return Race::Basis::Certain;
    return is_one_update ? std::optional(Race::Basis::DataPasses) : std::nullopt;
  }

  std::int64_t outer_loop(const Touch& touch) const {
    const auto access = std::ranges::find(run_.summary.accesses, touch.op, &Summary::Access::op);
    return access == run_.summary.accesses.end() || access->levels.empty()
               ? 0
               : static_cast<std::int64_t>(access->levels.front().loop);
  }

  void report(const Touch& store, const Touch& other) {
    constexpr std::size_t max_reported = 256;
    const auto basis = basis_of(store, other);
    if (!basis || exceeds(seen_.size() >= max_reported, Budget::Comparisons) ||
        !seen_.emplace(store.op, other.op).second || has_room_by_contract(store))
      return;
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
    suspects_.push_back(
        {store.op, other.op, group,
         Race{{}, *basis, visit_of(run_, store), visit_of(run_, other), is_within_block},
         std::move(inputs)});
  }

  const Run& run_;
  const ir::Body& body_;
  Suspects& suspects_;
  std::size_t comparisons_ = 0;
  std::set<std::pair<ir::OpId, ir::OpId>> seen_;
};

/// Equal for touches that may be at one element: all loaded subscripts count as alike.
std::optional<std::int64_t> place_of(const Run& run, const Touch& touch) {
  const ir::Body& body = run.summary.kernel.body;
  const ir::Access& access = *ir::access_of(body[touch.op]);
  const ir::Buffer::Scope scope = body[access.buffer].scope;
  if (scope > ir::Buffer::Scope::Block || access.is_volatile ||
      !run.summary.structure.written.contains(access.buffer) ||
      (body[touch.op].as<ir::Load>() && !run.summary.structure[touch.op].is_used))
    return std::nullopt;
  std::int64_t place =
      mix(static_cast<std::int64_t>(access.buffer),
          scope == ir::Buffer::Scope::Block ? run.log.threads[touch.thread].block : 0);
  for (const Scalar& index : touch.index) {
    if (index.has(Scalar::Overflowed) || (!index.is_known() && !index.is_data()))
      return std::nullopt;
    place = mix(place, index.is_known() ? index.number : mix(0, 0));
  }
  return place;
}

} // namespace

void find_races(const Run& run, Suspects& suspects) {
  if (run.summary.kernel.body.is_ordered)
    return;
  // In the order of their first touches, so that witnesses have small numbers.
  llvm::MapVector<std::uint64_t, Touches, std::unordered_map<std::uint64_t, unsigned>> groups;
  for (const Touch& touch : run.log.touches) {
    if (const auto place = place_of(run, touch))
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
