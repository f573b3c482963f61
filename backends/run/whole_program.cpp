// A Kokkos program, run through its own `main`: forwards, then with each loop backwards.
#include "backends/run/exploration.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/FormatVariadic.h>

#include <cmath>

namespace kernlint::backends {
namespace {

class Watch {
public:
  Watch(const Subject& subject, const Attempt& attempt, const Options& options)
      : subject_(subject), attempt_(attempt), options_(options) {}

  bool is_own(const Fault& fault) const {
    if (options_.confirm)
      return std::ranges::any_of(subject_.witnesses,
                                 [&](const Witness& witness) { return replays(fault, witness); });
    return fault.site.number > 0 && subject_.is_launched_at(fault.site);
  }

  std::optional<Verdict> blame(const Observation& seen) const {
    const auto fault =
        std::ranges::find_if(seen.faults, [&](const Fault& one) { return is_own(one); });
    return fault == seen.faults.end() ? std::nullopt : std::optional(judge(*fault));
  }

  Verdict judge(const Fault& fault) const {
    const std::string excuse = excuse_for(fault, subject_, attempt_);
    Verdict verdict =
        verdict_on(fault, excuse.empty() ? Status::Failed : Status::Inconclusive, excuse);
    verdict.inputs = attempt_.arguments.empty()
                         ? "those of its `main`"
                         : "those of its `main`, run with " + join(attempt_.arguments, " ");
    return verdict;
  }

  std::int64_t iterations(const Observation& seen) const {
    std::int64_t most = 0;
    for (const auto& [site, count] : seen.iterations)
      most = subject_.is_launched_at(site) ? std::max(most, count) : most;
    return most;
  }

  /// What ended the program through no fault of its own, after this kernel had run; or empty.
  std::string_view cut_of(const Observation& seen) const {
    if (std::ranges::none_of(seen.finished,
                             [&](const Line& site) { return subject_.is_launched_at(site); }))
      return {};
    const bool has_fault = !seen.faults.empty() && seen.faults.back().site.number > 0 &&
                           seen.faults.back().kind <= Fault::Kind::Barrier;
    return has_fault      ? ", until another kernel's fault stopped it"
           : seen.is_slow ? ", until the timeout stopped it"
                          : "";
  }

  /// The first reduction whose result differs. Past one that differs by rounding, any may.
  std::optional<Fault> first_difference(const Observation& one, const Observation& other) const {
    for (const auto& [forwards, backwards] : llvm::zip(one.results, other.results)) {
      if (forwards.value == backwards.value && forwards.site == backwards.site)
        continue;
      if (forwards.site != backwards.site || !subject_.is_launched_at(forwards.site) ||
          !std::isfinite(forwards.value - backwards.value) ||
          std::abs(forwards.value - backwards.value) <=
              std::max(forwards.tolerance, backwards.tolerance))
        break;
      return Fault{.kind = Fault::Kind::Order,
                   .site = forwards.site,
                   .text = llvm::formatv(": from {0} to {1}", llvm::format("%g", forwards.value),
                                         llvm::format("%g", backwards.value))};
    }
    return std::nullopt;
  }

private:
  const Subject& subject_;
  const Attempt& attempt_;
  const Options& options_;
};

/// Why the program did not get to a good end, or empty.
std::string interruption_of(const Observation& seen) {
  if (seen.faults.empty() || seen.faults.back().kind > Fault::Kind::Hang)
    return seen.trouble;
  const Fault& last = seen.faults.back();
  return concat("the program stopped elsewhere",
                last.at.number > 0 ? concat(", on line ", last.at.number) : "", ": ",
                last.describe());
}

bool has_atomics(const driver::Evaluation& unit) {
  return std::ranges::any_of(unit.facts.kernels, [](const ir::Kernel& kernel) {
    return std::ranges::any_of(kernel.body.operations,
                               [](const ir::Operation& one) { return one.as<ir::Atomic>(); });
  });
}

} // namespace

Finish watch_program(const Subject& subject, const Attempt& attempt, const Run& base,
                     const Options& options, Observer observe) {
  const Watch watch(subject, attempt, options);
  Run run = base;
  run.has_own_inputs = true;
  const Observation forwards = observe(run);
  const std::int64_t iterations = watch.iterations(forwards);
  const auto finish = [&](const Verdict& verdict) {
    return Finish{verdict, iterations > 0 || verdict.at.number > 0, {base.arguments}};
  };
  if (const auto verdict = watch.blame(forwards))
    return finish(*verdict);
  const std::string_view cut = watch.cut_of(forwards);
  if (const std::string interruption = interruption_of(forwards);
      !interruption.empty() && cut.empty())
    return finish({Status::Inconclusive, interruption});
  if (std::ranges::any_of(forwards.unwatched,
                          [&](const Line& site) { return subject.is_launched_at(site); }))
    return finish({Status::Inconclusive,
                   "it ran in bounds, but its functor cannot be wrapped to watch for races"});
  if (iterations == 0)
    return finish({Status::Inconclusive, "its `main` runs no iteration of it"});

  Run reversed = run;
  reversed.environment.emplace_back("KERNLINT_REVERSE=1");
  const Observation backwards = observe(reversed);
  if (const auto verdict = watch.blame(backwards))
    return finish(*verdict);
  if (options.confirm)
    return finish({Status::Inconclusive, "its `main` does not reproduce the finding"});
  const bool is_comparable = forwards.faults.empty() && !has_atomics(*attempt.program.unit);
  if (const auto fault =
          is_comparable ? watch.first_difference(forwards, backwards) : std::nullopt) {
    // A clock or a random seed makes any two runs differ.
    run.environment.emplace_back("KERNLINT_AGAIN=1");
    if (std::ranges::equal(forwards.results, observe(run).results, {}, &Observation::Result::value,
                           &Observation::Result::value))
      return finish(watch.judge(*fault));
  }
  if (const std::string interruption = interruption_of(backwards);
      !interruption.empty() && forwards.faults.empty() && watch.cut_of(backwards).empty())
    return finish(
        {Status::Inconclusive, "with the program's loops run backwards, " + interruption});
  return finish(
      {Status::Passed, concat("run by its `main`, with up to ",
                              counted(static_cast<std::size_t>(iterations), "iteration"), cut)});
}

} // namespace kernlint::backends
