#include "analyzer/analyses/simulation/examine.h"

#include "analyzer/analyses/simulation/suspects.h"
#include "analyzer/support/sorting.h"

namespace kernlint::analyses {
namespace {

class Examination {
public:
  explicit Examination(const Summary& summary)
      : summary_(summary), prober_(summary), guards_(find_loose_guards(summary)) {}

  std::vector<std::any> run() {
    const std::optional<Run> ordinary = run_at(Probe::Kind::Ordinary);
    Suspects suspects = ordinary ? suspects_in(*ordinary) : Suspects();
    if (!suspects.empty() && prober_.has_inputs())
      keep_confirmed(suspects, run_at(Probe::Kind::Falling));
    if (!suspects.empty() && prober_.has_inputs())
      keep_confirmed_in_smallest_block(suspects);
    Suspects always = suspects;
    if (!suspects.empty() && prober_.has_inputs()) {
      if (const std::optional<Run> round = run_at(Probe::Kind::Round))
        keep_confirmed(always, round);
    }
    for (Suspect& suspect : suspects) {
      Setting setting = setting_of(*ordinary, suspect.inputs);
      setting.needs_remainder = !has_like(always, suspect);
      std::visit([&](auto& fault) { fault.setting = std::move(setting); }, suspect.fault);
    }
    return first_of_each_mistake(std::move(suspects));
  }

private:
  /// The solver would find two threads that meet by chance at any sizes. So a race must show again
  /// in the threads that it was first seen in, unless its index is constant.
  std::optional<Run> run_at(Probe::Kind kind) {
    std::optional<Probe> probe = prober_.make(kind);
    std::optional<Plan> plan = probe ? plan_edges(summary_, *probe) : std::nullopt;
    if (!plan)
      return std::nullopt;
    if (kind == Probe::Kind::Ordinary)
      race_hints_ = hint_races(summary_, *probe, true);
    else
      add_hints(summary_, hint_races(summary_, *probe, false), *plan);
    add_hints(summary_, hint_overruns(summary_, *probe, guards_), *plan);
    add_hints(summary_, race_hints_, *plan);
    Log log = analyses::run(summary_, *probe, *plan);
    if (log.is_refused)
      return std::nullopt;
    return Run{summary_, std::move(*probe), std::move(*plan), std::move(log)};
  }

  Suspects suspects_in(const Run& run) const {
    Suspects suspects;
    find_divergence(run, suspects);
    find_mask_mismatches(run, suspects);
    find_overruns(run, guards_, suspects);
    // No probe has shown that a large margin would not mend it.
    std::erase_if(suspects, [&](const Suspect& suspect) {
      return std::holds_alternative<Overrun>(suspect.fault) &&
             std::ranges::any_of(suspect.inputs, [&](AtomId id) { return prober_.is_margin(id); });
    });
    find_races(run, suspects);
    return suspects;
  }

  static bool has_like(const Suspects& suspects, const Suspect& suspect) {
    return std::ranges::any_of(suspects,
                               [&](const Suspect& other) { return other.is_like(suspect); });
  }

  void keep_confirmed(Suspects& suspects, const std::optional<Run>& run) const {
    const Suspects again = run ? suspects_in(*run) : Suspects();
    std::erase_if(suspects, [&](const Suspect& suspect) { return !has_like(again, suspect); });
  }

  /// A race must show in the smallest block that runs both its accesses.
  void keep_confirmed_in_smallest_block(Suspects& suspects) {
    Suspects open = suspects;
    Suspects confirmed;
    for (const Probe::Kind kind :
         {Probe::Kind::Rising, Probe::Kind::RisingWarp, Probe::Kind::RisingWarps}) {
      const std::optional<Run> run = open.empty() ? std::nullopt : run_at(kind);
      if (!run)
        break;
      const Suspects again = suspects_in(*run);
      std::ranges::copy_if(open, std::back_inserter(confirmed),
                           [&](const Suspect& suspect) { return has_like(again, suspect); });
      const auto is_reached = [&](ir::OpId op) {
        return std::ranges::count(run->log.touches, op, &Touch::op) > 0;
      };
      std::erase_if(open, [&](const Suspect& suspect) {
        return !prober_.has_free_block() || !std::holds_alternative<Race>(suspect.fault) ||
               (is_reached(suspect.first) && is_reached(suspect.second));
      });
    }
    std::erase_if(suspects, [&](const Suspect& suspect) { return !has_like(confirmed, suspect); });
  }

  static std::vector<std::any> first_of_each_mistake(Suspects suspects) {
    // Races that a divergent barrier fails to prevent are no mistakes of their own, and a race at
    // some sizes only is none for certain.
    const bool diverges = std::ranges::any_of(suspects, [](const Suspect& suspect) {
      const auto* divergence = std::get_if<Divergence>(&suspect.fault);
      return divergence && divergence->cause != Divergence::Cause::Return;
    });
    std::erase_if(suspects, [&](const Suspect& suspect) {
      const auto* race = std::get_if<Race>(&suspect.fault);
      return race && (diverges || race->setting.needs_remainder);
    });
    stable_sort_by(suspects, [](const Suspect& suspect) {
      const auto* race = std::get_if<Race>(&suspect.fault);
      const bool needs_remainder = std::visit(
          [](const auto& fault) { return fault.setting.needs_remainder; }, suspect.fault);
      return std::tuple(needs_remainder, race ? race->basis : Race::Basis(), suspect.first,
                        suspect.first != suspect.second);
    });
    std::set<std::pair<std::size_t, std::int64_t>> groups;
    std::vector<std::any> facts;
    for (Suspect& suspect : suspects) {
      if (groups.emplace(suspect.fault.index(), suspect.group).second)
        std::visit([&](auto& fault) { facts.emplace_back(std::move(fault)); }, suspect.fault);
    }
    return facts;
  }

  const Summary& summary_;
  Prober prober_;
  std::vector<LooseGuard> guards_;
  std::vector<Values> race_hints_;
};

bool is_parallel(const ir::Operation& operation) {
  const auto* loop = operation.as<ir::Loop>();
  return operation.as<ir::ParallelId>() || (loop && loop->sharing != ir::Loop::Sharing::None);
}

bool is_searched(const ir::Kernel& kernel) {
  return kernel.skipped.empty() && !kernel.is_doubtful &&
         (kernel.body.is_ordered || std::ranges::any_of(kernel.body.operations, is_parallel));
}

} // namespace

bool has_unknown_index(const ir::Kernel& kernel, SizeTable& sizes) {
  if (!is_searched(kernel))
    return false;
  const Structure structure(kernel.body);
  const Summary summary(kernel, structure, sizes);
  return !std::ranges::all_of(summary.accesses, [&](const Summary::Access& access) {
    return summary.has_known_index(access);
  });
}

std::vector<std::any> find_faults(const ir::Kernel& kernel, SizeTable& sizes) {
  if (!is_searched(kernel))
    return {};
  const Structure structure(kernel.body);
  const Summary summary(kernel, structure, sizes);
  return Examination(summary).run();
}

} // namespace kernlint::analyses
