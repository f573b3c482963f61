#include "analyzer/analyses/races/data_indices.h"

#include "analyzer/analyses/races/conflicts.h"
#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Operations = std::set<ir::OpId>;

/// The operation that makes this symbol out of data that the kernel is given.
std::optional<ir::OpId> data_source(const Summary& summary, const Summary::Local& local) {
  if (!local.load)
    return local.rounding;
  const ir::BufferId buffer = ir::access_of(summary.kernel.body[*local.load])->buffer;
  const bool is_given = summary.kernel.body[buffer].scope == ir::Buffer::Scope::Launch &&
                        !summary.structure.written.contains(buffer);
  return is_given ? local.load : std::nullopt;
}

/// The operations that bring data into the index of an access.
Operations data_sources(const Summary& summary, const Summary::Access& access) {
  Operations sources;
  for (const Size index : access.index.value_or(std::vector<Size>())) {
    for (const AtomId symbol : summary.closure(symbols_of(index))) {
      const auto local = summary.locals.find(symbol);
      // A value that all threads add to their index is the start of a region, and not an element.
      if (local == summary.locals.end() || (local->second.is_uniform && index.atom() != symbol))
        continue;
      if (const auto source = data_source(summary, local->second))
        sources.insert(*source);
    }
  }
  return sources;
}

/// Whether the access is known to leave out the last elements of its array, or another store fills
/// a later part of it.
bool covers_a_part(const Summary& summary, const Summary::Access& fixed) {
  const std::optional<Shape>& shape = summary.kernel.body[fixed.buffer].shape;
  if (!shape || !fixed.index || shape->empty() || shape->size() != fixed.index->size())
    return false;
  const auto fills_later_part = [&](const Summary::Access& other) {
    return other.buffer == fixed.buffer && summary.kernel.body[other.op].as<ir::Store>() &&
           summary.has_known_index(other) && !other.index->empty() &&
           range_of(other.index->back()).low > 2;
  };
  return (shape->back() - largest_at(summary, fixed, fixed.index->back())).constant() > 1 ||
         std::ranges::any_of(summary.accesses, fills_later_part);
}

class DataSearch {
public:
  DataSearch(Simulator& simulator, const std::set<ir::BufferId>& reported)
      : simulator_(simulator), summary_(simulator.summary()), body_(summary_.kernel.body) {
    std::map<ir::BufferId, std::vector<ir::OpId>> fixed;
    std::map<ir::OpId, Operations> sources_by_access;
    for (const Summary::Access& access : summary_.accesses) {
      if (!summary_.structure.is_shared_and_written(access.buffer) ||
          reported.contains(access.buffer))
        continue;
      if (Operations sources = data_sources(summary_, access); sources.empty())
        fixed[access.buffer].push_back(access.op);
      else
        sources_by_access[access.op] = std::move(sources);
    }
    for (auto& entry : sources_by_access) {
      const ir::OpId op = entry.first;
      if (llvm::any_of(fixed[ir::access_of(body_[op])->buffer],
                       [&](ir::OpId other) { return may_race(other, op); })) {
        indirect_.insert(op);
        sources_.merge(entry.second);
      }
    }
  }

  /// The races where all the data has this value.
  std::vector<Race> races_at(std::int64_t value) const {
    if (indirect_.empty())
      return {};
    const auto extend_plan = [&](Probe::Kind /*kind*/, const Probe& /*probe*/, Plan& plan) {
      for (const ir::OpId source : sources_)
        plan.data.emplace(source, value);
    };
    const auto is_watched = [&](ir::OpId op) {
      return summary_.structure.is_shared_and_written(ir::access_of(body_[op])->buffer);
    };
    return simulator_.find<Race>(
        {std::bind_front(&DataSearch::find_suspects, this), extend_plan, is_watched, true});
  }

private:
  bool may_race(ir::OpId fixed, ir::OpId indirect) const {
    const auto* store = body_[fixed].as<ir::Store>();
    if (body_[ir::access_of(body_[fixed])->buffer].scope != ir::Buffer::Scope::Block)
      return store && ir::is_constant(body_, store->value) && body_[indirect].as<ir::Atomic>();
    return (!body_[fixed].as<ir::Load>() || !body_[indirect].as<ir::Load>()) &&
           (summary_.structure[fixed].phases & summary_.structure[indirect].phases) != 0;
  }

  /// Real data gives no negative index. One such as `c - '0'` has larger values than those tried.
  bool is_data_plausible(const Run& run) const {
    return llvm::none_of(run.log.touches, [&](const Touch& touch) {
      return indirect_.contains(touch.op) && llvm::any_of(touch.index, [](const Scalar& one) {
               return one.is_known() && static_cast<std::int32_t>(one.number) < 0;
             });
    });
  }

  void find_suspects(const Run& run, Suspects& suspects) const {
    Suspects all;
    if (is_data_plausible(run))
      find_conflicts(run, all);
    for (Suspect& suspect : all) {
      Race& race = std::any_cast<Race&>(suspect.fault);
      if (indirect_.contains(race.first.op))
        std::swap(race.first, race.second);
      const Summary::Access* fixed = summary_.access_at(race.first.op);
      if (race.basis != Race::Basis::Certain || !indirect_.contains(race.second.op) || !fixed ||
          !data_sources(summary_, *fixed).empty() || !may_race(race.first.op, race.second.op))
        continue;
      race.basis = Race::Basis::DataMeets;
      if (!suspect.dropped_by && body_[fixed->buffer].scope == ir::Buffer::Scope::Block &&
          covers_a_part(summary_, *fixed))
        suspect.dropped_by = &assumptions::data_points_elsewhere;
      suspects.push_back(std::move(suspect));
    }
  }

  Simulator& simulator_;
  const Summary& summary_;
  const ir::Body& body_;
  /// The accesses whose index depends on data, and that may race with one whose index does not.
  Operations indirect_;
  Operations sources_;
};

} // namespace

void add_races_through_data(Simulator& simulator, std::vector<Race>& races) {
  std::set<ir::BufferId> reported;
  for (const Race& race : races) {
    if (race.basis == Race::Basis::Certain)
      reported.insert(ir::access_of(simulator.summary().kernel.body[race.first.op])->buffer);
  }
  const DataSearch search(simulator, reported);
  const std::vector<Race> found = search.races_at(1);
  if (found.empty())
    return;
  std::vector<Race> again = search.races_at(0);
  llvm::append_range(again, search.races_at(2));
  std::ranges::copy_if(found, std::back_inserter(races), [&](const Race& race) {
    return llvm::any_of(again, [&](const Race& other) {
      return other.first.op == race.first.op && other.second.op == race.second.op;
    });
  });
}

} // namespace kernlint::analyses
