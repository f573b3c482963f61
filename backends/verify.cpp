#include "backends/verify.h"

#include "analyzer/driver/threads.h"
#include "analyzer/support/spelling.h"
#include "backends/inputs/trial.h"
#include "backends/run/exploration.h"
#include "backends/toolchain/project.h"

namespace kernlint::backends {
namespace {

struct Task {
  Subject subject;
  Plan plan;
  Verdict verdict;
  std::vector<Exported> exported;
};

std::string same_path(const std::string& path) { return path; }

/// What a harness is run with where nothing has run yet.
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

class Runner {
public:
  Runner(Builder& builder, const Options& options) : builder_(builder), options_(options) {}

  void run(Task& task) {
    const bool is_reached = run_all(task, task.plan.attempts);
    if (is_reached || task.plan.fallbacks.empty())
      return;
    Task second{task.subject};
    if (run_all(second, task.plan.fallbacks) || second.verdict.status > task.verdict.status) {
      task.verdict = second.verdict;
      task.exported = second.exported;
    }
  }

private:
  /// Gives whether any reached the kernel. If one did, those that did not are left out.
  bool run_all(Task& task, const std::vector<Attempt>& attempts) {
    bool is_reached = false;
    for (const Attempt& attempt : attempts) {
      if (task.verdict.status == Status::Failed)
        break;
      Finish finish = run_one(task.subject, attempt);
      if (attempt.is_extra && is_reached && finish.verdict.status != Status::Failed)
        continue;
      if (finish.verdict.status != Status::Skipped)
        task.exported.push_back({&attempt, std::move(finish.runs)});
      if (task.verdict.reason.empty() || std::pair(finish.is_reached, finish.verdict.status) >
                                             std::pair(is_reached, task.verdict.status))
        task.verdict = std::move(finish.verdict);
      is_reached |= finish.is_reached;
    }
    return is_reached;
  }

  Finish run_one(const Subject& subject, const Attempt& attempt) {
    const Result<std::string> built = builder_.build(attempt.program);
    if (!built)
      return {{Status::Skipped, "it does not compile here: " + built.failure().reason}};
    if (!attempt.cannot_run.empty())
      return {{Status::Compiled, "it cannot be run: " + attempt.cannot_run}, true};
    if (!builder_.no_device.empty())
      return {{Status::Compiled,
               concat("it did not run, since there is no GPU (", builder_.no_device, ')')},
              true,
              untried_runs(attempt, options_)};
    const Run base{*built, attempt.arguments, attempt.environment(same_path)};
    const auto observer = [&](const Run& run) {
      const std::string key =
          concat(run.executable, '\n', join(run.arguments, "\n"), join(run.environment, "\n"));
      Observation seen = seen_.get(key, [&] { return observe(run, builder_.toolchain, options_); });
      complete_paths(seen, subject.kernel->definition.file->path());
      return seen;
    };
    Finish finish =
        (attempt.scenario ? explore : watch_program)(subject, attempt, base, options_, observer);
    if (options_.backend == Backend::Cuda && finish.verdict.status == Status::Passed)
      finish.verdict.reason +=
          builder_.toolchain.sanitizer.empty()
              ? "; races were not checked, since compute-sanitizer is missing"
              : "; racecheck sees shared memory only, so races on global memory were not checked";
    return finish;
  }

  Builder& builder_;
  const Options& options_;
  Once<Observation> seen_;
};

std::optional<Failure> check_names(const driver::Report& report, const Options& options) {
  std::vector<std::string> names;
  names.reserve(report.kernels.size());
  for (const driver::Kernel& kernel : report.kernels)
    names.push_back(kernel.name);
  for (const std::string& name : options.kernels) {
    if (!llvm::is_contained(names, name))
      return Failure{concat("there is no kernel `", name, "`; ",
                            did_you_mean(name, names, "`kernlint kernels` lists them"))};
  }
  return std::nullopt;
}

Result<std::vector<Task>> plan_tasks(const driver::Report& report, const Options& options) {
  std::vector<Task> tasks;
  for (Subject& subject : subjects_of(report)) {
    const driver::Kernel& kernel = *subject.kernel;
    if ((!options.kernels.empty() && !llvm::is_contained(options.kernels, kernel.name)) ||
        (options.confirm && subject.witnesses.empty()))
      continue;
    const driver::Configuration& configuration =
        report.configurations->of_file(kernel.definition.file->path());
    const auto given = configuration.verify.find(kernel.name);
    Result<Plan> plan = plan_for(
        subject, given == configuration.verify.end() ? driver::Verification() : given->second,
        options);
    if (!plan)
      return Failure{
          concat(configuration.path, ':', plan.failure().line, ": ", plan.failure().reason)};
    tasks.push_back({std::move(subject), std::move(*plan)});
    tasks.back().verdict.reason = tasks.back().plan.skipped;
  }
  return tasks;
}

/// All first choices are built before any runs, so that kernels which share a program do not wait
/// for it together.
std::optional<Failure> run_tasks(std::vector<Task>& tasks,
                                 const std::vector<const Program*>& programs, Builder& builder,
                                 const Options& options) {
  if (auto failure = builder.prepare(programs))
    return failure;
  std::mutex mutex;
  std::optional<Failure> failure;
  const auto for_each = [&](std::string_view done, std::size_t count, std::string_view noun,
                            llvm::function_ref<void(std::size_t)> work) {
    std::size_t finished = 0;
    driver::for_each_index(count, options.jobs, [&](std::size_t i) {
      std::optional<Failure> own;
      try {
        work(i);
      } catch (const std::exception& error) {
        own = Failure{error.what()};
      }
      const std::lock_guard lock(mutex);
      failure = failure ? failure : own;
      options.progress(concat(done, ' ', ++finished, " of ", counted(count, noun)));
    });
  };
  for_each("Built", programs.size(), "program",
           [&](std::size_t i) { (void)builder.build(*programs[i]); });
  Runner runner(builder, options);
  for_each("Verified", tasks.size(), "kernel", [&](std::size_t i) {
    if (!tasks[i].plan.attempts.empty())
      runner.run(tasks[i]);
  });
  return failure;
}

/// A project can be written on a machine that cannot build it.
std::optional<Failure> build_and_run(std::vector<Task>& tasks, const Options& options) {
  std::map<std::string, const Program*> programs;
  for (const Task& task : tasks) {
    for (const Attempt& attempt : task.plan.attempts)
      programs.try_emplace(attempt.program.text(), &attempt.program);
  }
  if (programs.empty())
    return std::nullopt;
  const Result<std::string> runtime = prepare_build_folder(options);
  if (!runtime)
    return runtime.failure();
  Result<Toolchain> toolchain = find_toolchain(options.backend, options);
  if (toolchain) {
    Builder builder(options, std::move(*toolchain), *runtime);
    const auto all = llvm::make_second_range(programs);
    return run_tasks(tasks, {all.begin(), all.end()}, builder, options);
  }
  for (Task& task : tasks) {
    for (const Attempt& attempt : task.plan.attempts) {
      task.exported.push_back({&attempt, untried_runs(attempt, options)});
      task.verdict.reason = "it was written out, and not built: " + toolchain.failure().reason;
    }
  }
  return options.project_folder.empty() ? std::optional(toolchain.failure()) : std::nullopt;
}

} // namespace

Result<std::vector<Verified>> verify(const driver::Report& report, const Options& options) {
  for (const auto& failure : {check_names(report, options), check_project_folder(options)}) {
    if (failure)
      return *failure;
  }
  Result<std::vector<Task>> tasks = plan_tasks(report, options);
  if (!tasks)
    return tasks.failure();
  if (auto failure = build_and_run(*tasks, options))
    return *failure;
  std::vector<Verified> all;
  std::vector<Exported> exported;
  for (const Task& task : *tasks) {
    all.push_back({task.subject.kernel, task.subject.backend(), task.verdict});
    for (const Trace& trace : task.subject.traces)
      all.back().roots.insert(trace.unit->file->path());
    llvm::append_range(exported, task.exported);
  }
  if (auto failure =
          options.project_folder.empty() ? std::nullopt : write_project(exported, options))
    return *failure;
  return all;
}

} // namespace kernlint::backends
