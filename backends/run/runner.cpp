#include "backends/run/runner.h"

#include "analyzer/ir/walk.h"
#include "backends/inputs/trial.h"

#include <llvm/Support/Regex.h>

namespace kernlint::backends {
namespace {

std::string same_path(const std::string& path) { return path; }

/// What a kernel cannot do on the host shows as a function that does not link.
Verdict explain_build(Target target, const std::string& error) {
  static const llvm::Regex missing(
      "^(([^:]+):([0-9]+):)?.*undefined (reference to|symbol:) [`']?([^(]*)");
  llvm::SmallVector<llvm::StringRef> parts;
  if (target != Target::Host || !missing.match(error, &parts))
    return {Status::Skipped, "it does not compile here: " + error};
  // The result type of a template stands before its name.
  const llvm::StringRef head = parts[5].split('<').first.rtrim('\'');
  const std::string name = head.substr(head.rfind(' ') + 1).str();
  const std::string reason =
      name == "kernlint::inline_assembly" ? "inline PTX cannot run on the host"
      : name == "kernlint::launching_function"
          ? "a launch from within a kernel cannot run on the host"
      : name == "kernlint::unreadable_function"
          ? "this function cannot be read; give the flags or the headers that the file lacks"
      : name.starts_with("nvcuda::") ? "tensor-core code cannot run on the host"
                                     : concat('`', name, "` is not defined for the host");
  return {Status::Skipped,
          reason,
          {parts[2].str(),
           static_cast<std::uint32_t>(std::strtoul(parts[3].str().c_str(), nullptr, 10))}};
}

/// The compiler's check of a subscript knows only the array's type. The IR has the arrays with
/// such an extent that the line accesses.
void name_array(const Subject& subject, Fault& fault) {
  if (fault.kind != Fault::Kind::Overrun || !fault.array.empty())
    return;
  std::set<std::string> names;
  for (const Trace& trace : subject.traces) {
    const ir::Body& body = trace.kernel->body;
    for (const ir::Operation& operation : body.operations) {
      const ir::Access* access = ir::access_of(operation);
      if (access && touches(operation.span, fault.at) &&
          body[access->buffer].scope != ir::Buffer::Scope::Launch &&
          llvm::is_contained(body[access->buffer].shape.value_or(Shape()), Size(fault.extent)))
        names.insert(body[access->buffer].name);
    }
  }
  fault.array = join(names, "` or `");
}

} // namespace

std::vector<std::vector<std::string>> untried_runs(const Attempt& attempt, const Options& options) {
  if (!attempt.scenario)
    return {attempt.arguments};
  std::set<std::vector<std::string>> runs;
  for (const std::int64_t size : sizes_to_try(*attempt.scenario)) {
    std::vector<std::string> words = attempt.arguments;
    if (const auto trial = make_trial(*attempt.scenario, size)) {
      llvm::append_range(words, command_line(*attempt.scenario, *trial, options.seed));
      runs.insert(std::move(words));
    }
  }
  return {runs.begin(), runs.end()};
}

Outcome Runner::run(const Subject& subject, const Plan& plan) {
  Outcome first{{.reason = plan.skipped}};
  if (run_all(subject, plan.attempts, first) || plan.fallbacks.empty())
    return first;
  Outcome second;
  return run_all(subject, plan.fallbacks, second) || second.verdict.status > first.verdict.status
             ? second
             : first;
}

/// Gives whether any reached the kernel. If one did, those that did not are left out.
bool Runner::run_all(const Subject& subject, const std::vector<Attempt>& attempts,
                     Outcome& outcome) {
  bool is_reached = false;
  std::set<std::string> needs;
  for (const Attempt& attempt : attempts) {
    if (outcome.verdict.status == Status::Failed)
      break;
    Finish finish = run_one(subject, attempt);
    if (attempt.is_extra && is_reached && finish.verdict.status != Status::Failed)
      continue;
    if (finish.verdict.status != Status::Skipped)
      outcome.exported.push_back({&attempt, std::move(finish.runs)});
    if (outcome.verdict.reason.empty() || std::pair(finish.is_reached, finish.verdict.status) >
                                              std::pair(is_reached, outcome.verdict.status))
      outcome.verdict = std::move(finish.verdict);
    is_reached |= finish.is_reached;
    needs.merge(finish.needs);
  }
  Verdict& verdict = outcome.verdict;
  if (verdict.status == Status::Passed && !needs.empty())
    verdict.reason += "; given that " + join(needs, ", and ");
  if (verdict.status == Status::Passed && verdict.ran_on_gpu)
    verdict.reason +=
        builder_.toolchain.sanitizer.empty()
            ? "; races were not checked on the GPU, since compute-sanitizer is missing"
            : "; on the GPU, races were checked in shared memory only";
  return is_reached;
}

Finish Runner::run_one(const Subject& subject, const Attempt& attempt) {
  const Toolchain& toolchain = builder_.toolchain;
  const Result<std::string> built = builder_.build(attempt.program);
  if (!built)
    return {explain_build(toolchain.target, built.failure().reason)};
  if (!attempt.cannot_run.empty())
    return {{Status::Compiled, attempt.cannot_run}, true};
  if (!builder_.no_device.empty())
    return {{Status::Compiled, concat("there is no GPU (", builder_.no_device, ')')},
            true,
            untried_runs(attempt, options_)};
  const auto observe_once = [&](const Run& run) {
    const std::string key =
        concat(run.executable, '\n', join(run.arguments, "\n"), join(run.environment, "\n"));
    Observation seen = seen_.get(key, [&] { return observe(run, toolchain, options_); });
    complete_paths(seen, subject.kernel->definition.file->path());
    for (Fault& fault : seen.faults)
      name_array(subject, fault);
    return seen;
  };
  Run base{*built, attempt.arguments, attempt.environment(same_path)};
  if (options_.confirm)
    base.environment.emplace_back("KERNLINT_STRICT=1");
  Finish finish = (attempt.scenario ? explore : watch_program)(
      subject, attempt, base, options_,
      [&](const Run& run) { return observe_with_poison(run, observe_once); });
  (toolchain.target == Target::Gpu ? finish.verdict.ran_on_gpu : finish.verdict.ran_on_host) = true;
  return finish;
}

Verdict combine(Verdict host, const Verdict& gpu) {
  if (gpu.ran_on_gpu) {
    Verdict both = gpu.status >= host.status ? gpu : host;
    both.ran_on_host = host.ran_on_host;
    both.ran_on_gpu = true;
    if (host.status == Status::Passed && gpu.status == Status::Passed)
      both.reason = host.reason;
    return both;
  }
  if (host.status == Status::Skipped && gpu.status == Status::Compiled) {
    host.status = Status::Compiled;
    host.reason += gpu.reason == host.reason ? "" : ", and " + gpu.reason;
  } else if (host.status == Status::Passed) {
    host.reason +=
        gpu.status == Status::Compiled ? "; nvcc compiles it" : "; with nvcc, " + gpu.reason;
  }
  return host;
}

} // namespace kernlint::backends
