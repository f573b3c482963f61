#include "analyzer/analyses/races/data_indices.h"

#include "analyzer/analyses/races/conflicts.h"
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
      // A value that all threads add to their index is where a region starts, and cannot be just
      // any.
      if (local == summary.locals.end() || (local->second.is_uniform && index.atom() != symbol))
        continue;
      if (const auto source = data_source(summary, local->second))
        sources.insert(*source);
    }
  }
  return sources;
}

class DataSearch {
public:
  DataSearch(Simulator& simulator, const std::set<ir::BufferId>& passed_over)
      : simulator_(simulator), summary_(simulator.summary()), body_(summary_.kernel.body) {
    std::map<ir::BufferId, std::vector<ir::OpId>> fixed;
    std::map<ir::OpId, Operations> steered;
    for (const Summary::Access& access : summary_.accesses) {
      if (!summary_.structure.is_shared_and_written(access.buffer) ||
          passed_over.contains(access.buffer))
        continue;
      if (Operations sources = data_sources(summary_, access); sources.empty())
        fixed[access.buffer].push_back(access.op);
      else
        steered[access.op] = std::move(sources);
    }
    for (auto& [op, sources] : steered) {
      if (llvm::any_of(fixed[ir::access_of(body_[op])->buffer],
                       [&](ir::OpId other) { return may_race(other, op); })) {
        steered_.insert(op);
        sources_.merge(sources);
      }
    }
  }

  /// The races where all the data has this value.
  std::vector<Race> races_at(std::int64_t value) const {
    if (steered_.empty())
      return {};
    const auto find_suspects = [&](const Run& run, Suspects& suspects) {
      find_conflicts(run, suspects);
      std::erase_if(suspects, [&](Suspect& one) { return !take(std::any_cast<Race&>(one.fault)); });
    };
    const auto extend_plan = [&](Probe::Kind /*kind*/, const Probe& /*probe*/, Plan& plan) {
      for (const ir::OpId source : sources_)
        plan.data.emplace(source, value);
    };
    const auto is_watched = [&](ir::OpId op) {
      return summary_.structure.is_shared_and_written(ir::access_of(body_[op])->buffer);
    };
    return simulator_.find<Race>({find_suspects, extend_plan, is_watched, true});
  }

private:
  bool may_race(ir::OpId fixed, ir::OpId steered) const {
    if (body_[ir::access_of(body_[fixed])->buffer].scope != ir::Buffer::Scope::Block)
      return body_[fixed].as<ir::Store>() && body_[steered].as<ir::Atomic>();
    return (!body_[fixed].as<ir::Load>() || !body_[steered].as<ir::Load>()) &&
           (summary_.structure[fixed].phases & summary_.structure[steered].phases) != 0;
  }

  /// Whether the race is of this kind. If so, it gets its basis, and its accesses their order.
  bool take(Race& race) const {
    if (steered_.contains(race.first.op))
      std::swap(race.first, race.second);
    const bool is_taken = race.basis == Race::Basis::Certain && steered_.contains(race.second.op) &&
                          data_sources(summary_, *summary_.access_at(race.first.op)).empty() &&
                          may_race(race.first.op, race.second.op);
    race.basis = Race::Basis::DataMeets;
    return is_taken;
  }

  Simulator& simulator_;
  const Summary& summary_;
  const ir::Body& body_;
  /// The accesses whose index depends on data, and that may race with one whose index does not.
  Operations steered_;
  Operations sources_;
};

} // namespace

void add_races_through_data(Simulator& simulator, std::vector<Race>& races) {
  std::set<ir::BufferId> raced;
  for (const Race& race : races) {
    if (race.basis == Race::Basis::Certain)
      raced.insert(ir::access_of(simulator.summary().kernel.body[race.first.op])->buffer);
  }
  const DataSearch search(simulator, raced);
  for (const Race& race : search.races_at(1)) {
    const auto is_same = [&](const Race& other) {
      return other.first.op == race.first.op && other.second.op == race.second.op;
    };
    if (llvm::any_of(search.races_at(0), is_same) || llvm::any_of(search.races_at(2), is_same))
      races.push_back(race);
  }
}

} // namespace kernlint::analyses
