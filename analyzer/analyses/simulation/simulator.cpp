#include "analyzer/analyses/simulation/simulator.h"

#include "analyzer/assumptions/analyses.h"
#include "analyzer/support/sorting.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::analyses {
namespace {

Suspects suspects_in(const Run* run, const Search& search) {
  Suspects suspects;
  if (run)
    search.find_suspects(*run, suspects);
  return suspects;
}

/// Whether another run shows it too. If an assumption drops it there, it drops it here.
bool confirm(Suspect& suspect, const Suspects& again) {
  const Suspect* match = nullptr;
  for (const Suspect& other : again) {
    if (other.is_like(suspect) && (!match || !other.dropped_by))
      match = &other;
  }
  if (match && !suspect.dropped_by)
    suspect.dropped_by = match->dropped_by;
  return match != nullptr;
}

void keep_confirmed(Suspects& suspects, const Suspects& again) {
  Suspects kept;
  for (Suspect& suspect : suspects) {
    if (confirm(suspect, again))
      kept.push_back(std::move(suspect));
  }
  suspects = std::move(kept);
}

} // namespace

Simulator::Simulator(const ir::Kernel& kernel, SizeTable& sizes)
    : structure_(kernel.body), summary_(kernel, structure_, sizes), prober_(summary_) {}

Simulator::Simulator(std::unique_ptr<ElementKernel> elements, SizeTable& sizes)
    : Simulator(elements->kernel, sizes) {
  elements_ = std::move(elements);
}

const Run* Simulator::run_at(Probe::Kind kind, const Search& search) {
  std::optional<Probe> probe = prober_.make(kind, case_);
  std::optional<Plan> plan = probe ? plan_edges(summary_, *probe) : std::nullopt;
  if (!plan)
    return nullptr;
  if (search.extend_plan)
    search.extend_plan(kind, *probe, *plan);
  if (!plan->threads.empty())
    plan->slice = slice_of(structure_, search.is_watched, search.is_pairwise);
  auto [known, end] = runs_.equal_range(kind);
  known = std::find_if(known, end, [&](const auto& entry) {
    return entry.second.plan == *plan && entry.second.probe.inputs == probe->inputs;
  });
  if (known == end) {
    Log log = run(summary_, *probe, *plan);
    known = runs_.emplace(kind, Run{summary_, std::move(*probe), std::move(*plan), std::move(log)});
  }
  return known->second.log.is_refused ? nullptr : &known->second;
}

void Simulator::confirm_in_smallest_block(Suspects& suspects, const Search& search) {
  Suspects confirmed;
  for (const Probe::Kind kind :
       {Probe::Kind::Rising, Probe::Kind::RisingWarp, Probe::Kind::RisingWarps}) {
    const Run* run = suspects.empty() ? nullptr : run_at(kind, search);
    if (!run)
      break;
    const Suspects again = suspects_in(run, search);
    const auto is_reached = [&](ir::OpId op) {
      return std::ranges::count(run->log.touches, op, &Touch::op) > 0;
    };
    for (Suspect& suspect : std::exchange(suspects, {})) {
      if (confirm(suspect, again))
        confirmed.push_back(std::move(suspect));
      else if (search.is_pairwise && prober_.has_free_block() &&
               !(is_reached(suspect.first) && is_reached(suspect.second)))
        suspects.push_back(std::move(suspect));
      else if (suspect.needs_depth && prober_.has_free_depth())
        rely_on(assumptions::blocks_are_flat, structure_.body[suspect.first].span);
    }
  }
  suspects = std::move(confirmed);
}

const Assumption* Simulator::assumption_against(const Suspect& suspect,
                                                const Search& search) const {
  if (suspect.dropped_by || !elements_)
    return suspect.dropped_by;
  return (search.is_pairwise ? elements_->race_assumptions : elements_->bounds_assumptions)
      .lookup(suspect.first);
}

void Simulator::add_confirmed(const Search& search,
                              std::vector<std::pair<Suspect, Sizing>>& found) {
  const Run* ordinary = run_at(Probe::Kind::Ordinary, search);
  Suspects suspects = suspects_in(ordinary, search);
  std::erase_if(suspects, [&](const Suspect& one) {
    return case_ && !case_->accesses.contains(one.first) && !case_->accesses.contains(one.second);
  });
  const auto needs_probes = [&] { return !suspects.empty() && prober_.has_inputs(); };
  if (needs_probes())
    keep_confirmed(suspects, suspects_in(run_at(Probe::Kind::Falling, search), search));
  if (needs_probes())
    confirm_in_smallest_block(suspects, search);
  const Run* round = needs_probes() ? run_at(Probe::Kind::Round, search) : nullptr;
  const Suspects at_round_sizes = suspects_in(round, search);

  for (Suspect& suspect : suspects) {
    if (case_)
      suspect.inputs.insert(case_->input);
    Sizing sizing = sizing_of(*ordinary, suspect.inputs);
    sizing.needs_remainder = round && !confirm(suspect, at_round_sizes);
    if (search.is_pairwise && sizing.needs_remainder)
      continue;
    if (const Assumption* assumption = assumption_against(suspect, search))
      rely_on(*assumption, structure_.body[suspect.first].span);
    else
      found.emplace_back(std::move(suspect), std::move(sizing));
  }
}

std::vector<std::pair<Suspect, Sizing>> Simulator::confirmed_suspects(const Search& search) {
  constexpr std::size_t max_cases = 12;
  std::vector<std::pair<Suspect, Sizing>> found;
  add_confirmed(search, found);
  // A kernel with tiles has a variant for each value of a flag instead.
  const std::vector<Case> cases = elements_ ? std::vector<Case>() : cases_of(summary_);
  for (std::size_t next = 0; next < cases.size() && !exceeds(next == max_cases, Budget::Variants);
       ++next) {
    const llvm::SaveAndRestore<const Case*> fixed(case_, &cases[next]);
    add_confirmed(search, found);
  }
  stable_sort_by(found, [](const auto& entry) {
    const auto& [suspect, sizing] = entry;
    return std::tuple(sizing.needs_remainder, suspect.rank, suspect.first,
                      suspect.first != suspect.second);
  });
  std::set<std::int64_t> groups;
  std::erase_if(found, [&](const auto& entry) { return !groups.insert(entry.first.group).second; });
  return found;
}

} // namespace kernlint::analyses
