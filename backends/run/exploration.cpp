#include "backends/run/exploration.h"

#include "backends/run/excuses.h"

namespace kernlint::backends {
namespace {

constexpr int max_cures = 16;
constexpr std::size_t max_witnesses = 3;
/// For code that rejects all the usual sizes.
constexpr std::array<std::int64_t, 7> spare_sizes{32, 64, 16, 8, 4, 3, 2};

class Explorer {
public:
  Explorer(const Subject& subject, const Attempt& attempt, Run base, const Options& options,
           Observer observe)
      : subject_(subject), attempt_(attempt), scenario_(*attempt.scenario), base_(std::move(base)),
        options_(options), observe_(observe) {}

  Finish explore() && {
    try_sizes(sizes_to_try(scenario_));
    for (const std::int64_t size : spare_sizes) {
      if (!has_checked() && finish_.verdict.status < Status::Inconclusive &&
          scenario_.settings.sizes.empty())
        try_sizes({size});
    }
    if (finish_.verdict.status < Status::Inconclusive)
      finish_.verdict = has_checked() ? pass() : Verdict{Status::Inconclusive, why_unchecked()};
    finish_.is_reached |= has_checked();
    return std::move(finish_);
  }

  Finish confirm() && {
    std::size_t count = 0;
    for (const Witness& witness : subject_.witnesses) {
      const bool is_own =
          subject_.kernel->framework == "kokkos" || witness.launch == scenario_.launch;
      if (is_own && !is_over() && ++count <= max_witnesses)
        replay(witness);
    }
    if (finish_.verdict.status != Status::Failed)
      finish_.verdict = {Status::Inconclusive, concat("no run reproduces the finding",
                                                      refusal_.empty() ? "" : "; ", refusal_)};
    return std::move(finish_);
  }

private:
  bool is_over() const { return finish_.verdict.status == Status::Failed || is_stuck_; }
  bool has_checked() const { return iterations_ > 0 || (runs_ > 0 && !attempt_.has_parallel_loop); }

  Run run_for(const Trial& trial) const {
    Run run = base_;
    llvm::append_range(run.arguments, command_line(scenario_, trial, options_.seed));
    if (trial.tells_lines)
      run.environment.emplace_back("KERNLINT_LINES=1");
    return run;
  }

  void try_sizes(const std::vector<std::int64_t>& sizes, const analyses::Values& fixed = {},
                 Trial::Data data = Trial::Data::Any) {
    for (const std::int64_t size : sizes) {
      analyses::Values values = fixed;
      values.insert(grid_.begin(), grid_.end());
      std::optional<Trial> trial = make_trial(scenario_, size, values);
      for (int variant = 0; trial && variant < (has_second_variant(scenario_) ? 2 : 1); ++variant) {
        trial->repeats = variant == 1;
        trial->data = data;
        if (!is_over() && tried_.insert(run_for(*trial).arguments).second)
          settle(*trial);
      }
    }
  }

  void replay(const Witness& witness) {
    witness_ = &witness;
    analyses::Values fixed;
    std::int64_t largest = sizes_to_try(scenario_).front();
    for (const AtomId symbol : scenario_.symbols) {
      for (const auto& [name, value] : witness.sizes) {
        if (scenario_.table->atom(symbol).name == name)
          largest = std::max(largest, fixed[symbol] = value);
      }
    }
    for (const auto& [axis, side] : llvm::enumerate(witness.block)) {
      const auto input =
          std::ranges::find(scenario_.inputs, concat("--block", axis), &ir::Input::name);
      if (input != scenario_.inputs.end() && input->integer.atom())
        fixed[*input->integer.atom()] = side;
    }
    try_sizes({largest}, fixed);
    try_sizes(sizes_to_try(scenario_));
    // Code may branch on a float that is exactly zero.
    try_sizes({largest}, fixed, Trial::Data::Bits);
  }

  void conclude(Verdict verdict, const Trial& trial) {
    verdict.inputs = describe(scenario_, trial);
    if (verdict.status == Status::Failed)
      finish_.runs.push_back(run_for(trial).arguments);
    if (verdict.status > finish_.verdict.status)
      finish_.verdict = std::move(verdict);
    finish_.is_reached = true;
  }

  /// The function around a Kokkos kernel may run others too.
  bool is_own(const Line& site) const {
    return subject_.kernel->framework != "kokkos" || subject_.is_launched_at(site);
  }

  /// What stopped the run comes first, since wrong inputs may explain the races before it.
  const Fault* fault_in(const Observation& seen) const {
    for (const Fault& fault : seen.faults) {
      if (witness_ && replays(fault, *witness_))
        return &fault;
    }
    if (!seen.faults.empty() && seen.faults.back().kind <= Fault::Kind::Hang)
      return &seen.faults.back();
    const auto found = std::ranges::find_if(seen.faults, [&](const Fault& fault) {
      return fault.kind == Fault::Kind::Order ? seen.faults.size() == 1 : is_own(fault.site);
    });
    return found == seen.faults.end() || witness_ || !seen.refusal.empty() ? nullptr : &*found;
  }

  /// Gives the inputs to go on with, if there are any.
  std::optional<Trial> judge(const Trial& trial, const Observation& seen, const Fault& fault) {
    if (witness_ && replays(fault, *witness_) && fault.kind != Fault::Kind::Overrun) {
      conclude(verdict_on(fault, Status::Failed), trial);
      return std::nullopt;
    }
    const Excuse excuse = find_excuse(scenario_, trial, seen, fault,
                                      [&](const Trial& other) { return observe_(run_for(other)); });
    const std::string meant = excuse_for(fault, subject_, attempt_);
    const bool is_elsewhere = fault.kind != Fault::Kind::Order && !is_own(fault.site);
    // Other inputs have avoided it before, although none like these do.
    if (!witness_ && excuse.is_empty() && avoidable_.contains(fault.at))
      return std::nullopt;
    if (witness_ ? replays(fault, *witness_)
                 : excuse.is_empty() && meant.empty() && !is_elsewhere) {
      conclude(verdict_on(fault, Status::Failed), trial);
      return std::nullopt;
    }
    if (!excuse.assumption.empty())
      conclude(verdict_on(fault, Status::Inconclusive, "; it assumes " + that(excuse.assumption)),
               trial);
    else if (!excuse.cure)
      conclude(
          verdict_on(fault, Status::Inconclusive, is_elsewhere ? ", outside this kernel" : meant),
          trial);
    if (!excuse.assumption.empty() && fault.kind == Fault::Kind::Overrun)
      avoidable_.insert(fault.at);
    if (!excuse.need.empty())
      finish_.needs.insert(excuse.need);
    is_stuck_ = fault.kind == Fault::Kind::Hang;
    return excuse.cure;
  }

  static std::string that(const std::string& assumption) {
    return is_one_of(llvm::StringRef(assumption).split(' ').first, "other more values what")
               ? assumption
               : "that " + assumption;
  }

  void settle(Trial trial) {
    for (int cures = 0; cures < max_cures; ++cures) {
      const Observation seen = observe_(run_for(trial));
      if (const Fault* fault = fault_in(seen)) {
        // These sizes need more memory than a harness has, and smaller ones have passed.
        if (runs_ > 0 && fault->extent == open_length && fault->index > 0 &&
            fault->index <= INT32_MAX)
          return;
        const std::optional<Trial> cure = judge(trial, seen, *fault);
        if (!cure || is_over())
          return;
        trial = *cure;
      } else if (!seen.trouble.empty()) {
        is_stuck_ = true;
        return conclude({Status::Inconclusive, seen.trouble}, trial);
      } else if (!seen.refusal.empty()) {
        refusal_ = seen.refusal;
        if (std::exchange(trial.data, Trial::Data::Tame) != Trial::Data::Any ||
            scenario_.generated() == 0)
          return;
      } else {
        return count(trial, seen);
      }
    }
    conclude({Status::Inconclusive,
              "no inputs were found that fit each other; give some under `verify`"},
             trial);
  }

  void count(const Trial& trial, const Observation& seen) {
    ++runs_;
    for (const auto& [site, iterations] : seen.iterations)
      iterations_ = is_own(site) ? std::max(iterations_, iterations) : iterations_;
    skipped_ = std::max(skipped_, seen.skipped);
    if (seen.absent_lane.number > 0)
      finish_.needs.insert(
          concat("the shuffle on line ", seen.absent_lane.number,
                 " gives 0 for a lane that takes no part, which CUDA does not promise"));
    for (const AtomId symbol :
         llvm::concat<const AtomId>(scenario_.block_guesses, scenario_.grid_guesses))
      grid_[symbol] = trial.sizes.inputs.at(symbol);
    finish_.runs.push_back(run_for(trial).arguments);
  }

  Verdict pass() const {
    const std::string_view unit = scenario_.is_for_gpu ? "block" : "iteration";
    return {Status::Passed,
            concat(counted(runs_, "set of inputs", "sets of inputs"),
                   iterations_ == 0 ? ", with no parallel loop"
                                    : (iterations_ == 1 ? ", with " : ", with up to ") +
                                          counted(static_cast<std::size_t>(iterations_), unit),
                   skipped_ == 0 ? "" : " (the first and the last of a larger grid)",
                   attempt_.caveat)};
  }

  std::string why_unchecked() const {
    return concat(!refusal_.empty() ? "it rejects the generated inputs: " + refusal_
                  : runs_ > 0       ? "no generated input leads to an iteration of it"
                                    : "no sizes were found that its assertions allow",
                  "; give inputs under `verify` in .kernlint.yaml");
  }

  const Subject& subject_;
  const Attempt& attempt_;
  const Scenario& scenario_;
  Run base_;
  const Options& options_;
  Observer observe_;
  const Witness* witness_ = nullptr;

  Finish finish_;
  std::set<std::vector<std::string>> tried_;
  /// The lines with an overrun that rests on what the kernel assumes.
  std::set<Line> avoidable_;
  std::string refusal_;
  std::size_t runs_ = 0;
  std::int64_t iterations_ = 0;
  std::int64_t skipped_ = 0;
  /// The guesses about the grid with which a run has passed.
  analyses::Values grid_;
  /// Each further run may take the whole timeout.
  bool is_stuck_ = false;
};

} // namespace

Finish explore(const Subject& subject, const Attempt& attempt, const Run& base,
               const Options& options, Observer observe) {
  Explorer explorer(subject, attempt, base, options, observe);
  return options.confirm ? std::move(explorer).confirm() : std::move(explorer).explore();
}

} // namespace kernlint::backends
