#include "backends/verify.h"

#include "analyzer/driver/threads.h"
#include "analyzer/support/spelling.h"
#include "backends/run/runner.h"

namespace kernlint::backends {
namespace {

/// One kernel, for one target.
struct Task {
  const Subject* subject;
  Plan plan;
  Outcome outcome;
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

Result<std::vector<Task>> plan_tasks(const driver::Report& report,
                                     const std::vector<Subject>& subjects, Target target,
                                     const Options& options) {
  std::vector<Task> tasks;
  for (const Subject& subject : subjects) {
    const driver::Kernel& kernel = *subject.kernel;
    const driver::Configuration& configuration =
        report.configurations->of_file(kernel.definition.file->path());
    const auto given = configuration.verify.find(kernel.name);
    Result<Plan> plan = plan_for(
        subject, given == configuration.verify.end() ? driver::Verification() : given->second,
        target, options);
    if (!plan)
      return Failure{
          concat(configuration.path, ':', plan.failure().line, ": ", plan.failure().reason)};
    tasks.push_back({&subject, std::move(*plan)});
    tasks.back().outcome.verdict.reason = tasks.back().plan.skipped;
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
  for_each("Verified", tasks.size(), "kernel",
           [&](std::size_t i) { tasks[i].outcome = runner.run(*tasks[i].subject, tasks[i].plan); });
  return failure;
}

/// A project can be written on a machine that cannot build it.
std::optional<Failure> build_and_run(std::vector<Task>& tasks, Target target,
                                     const Options& options) {
  std::map<std::string, const Program*> programs;
  for (const Task& task : tasks) {
    if (!task.plan.attempts.empty())
      programs.try_emplace(task.plan.attempts.front().program.text(),
                           &task.plan.attempts.front().program);
  }
  if (programs.empty())
    return std::nullopt;
  const Result<std::string> runtime = prepare_build_folder(target, options);
  if (!runtime)
    return runtime.failure();
  Result<Toolchain> toolchain = find_toolchain(target, options);
  if (toolchain) {
    Builder builder(options, std::move(*toolchain), *runtime);
    const auto all = llvm::make_second_range(programs);
    return run_tasks(tasks, {all.begin(), all.end()}, builder, options);
  }
  for (Task& task : tasks) {
    for (const Attempt& attempt : task.plan.attempts) {
      task.outcome.exported.push_back({&attempt, untried_runs(attempt, options)});
      task.outcome.verdict.reason =
          "it was written out, and not built: " + toolchain.failure().reason;
    }
  }
  return options.project_folder.empty() ? std::optional(toolchain.failure()) : std::nullopt;
}

Result<std::vector<Task>> verify_for(Target target, const driver::Report& report,
                                     const std::vector<Subject>& subjects, const Options& options) {
  Result<std::vector<Task>> tasks = plan_tasks(report, subjects, target, options);
  if (auto failure = tasks ? build_and_run(*tasks, target, options) : std::nullopt)
    return *failure;
  if (!tasks || target == Target::Host || options.project_folder.empty())
    return tasks;
  std::vector<Exported> exported;
  for (const Task& task : *tasks)
    llvm::append_range(exported, task.outcome.exported);
  if (auto failure = write_project(exported, options))
    return *failure;
  return tasks;
}

} // namespace

Result<std::vector<Verified>> verify(const driver::Report& report, const Options& options) {
  for (const auto& failure : {check_names(report, options), check_project_folder(options)}) {
    if (failure)
      return *failure;
  }
  std::vector<Subject> subjects = subjects_of(report);
  std::erase_if(subjects, [&](const Subject& subject) {
    return (!options.kernels.empty() &&
            !llvm::is_contained(options.kernels, subject.kernel->name)) ||
           (options.confirm && subject.witnesses.empty());
  });
  const bool is_cuda = options.backend == Backend::Cuda;
  const bool has_nvcc = is_cuda && is_nvcc_wanted(options);
  const auto on_gpu = has_nvcc || (is_cuda && !options.project_folder.empty())
                          ? verify_for(Target::Gpu, report, subjects, options)
                          : std::vector<Task>();
  if (!on_gpu)
    return on_gpu.failure();
  const auto on_host =
      verify_for(is_cuda ? Target::Host : Target::Kokkos, report, subjects, options);
  if (!on_host)
    return on_host.failure();
  std::vector<Verified> all;
  for (const auto& [position, subject] : llvm::enumerate(subjects)) {
    const Verdict& verdict = (*on_host)[position].outcome.verdict;
    all.push_back({subject.kernel, subject.backend(),
                   has_nvcc ? combine(verdict, (*on_gpu)[position].outcome.verdict) : verdict});
    for (const Trace& trace : subject.traces)
      all.back().roots.insert(trace.unit->file->path());
  }
  return all;
}

} // namespace kernlint::backends
