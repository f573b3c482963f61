#include "analyzer/driver/cpp/analysis.h"

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/cpp/project/unparsed.h"
#include "analyzer/driver/cpp/bundles.h"
#include "analyzer/driver/cpp/gaps.h"
#include "analyzer/driver/cpp/header_uses.h"
#include "analyzer/driver/cpp/jobs.h"
#include "analyzer/driver/cpp/parse.h"
#include "analyzer/driver/cpp/python/calls.h"
#include "analyzer/driver/cpp/variants.h"
#include "analyzer/driver/files/discovery.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/cpp_frameworks.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/files/scratch.h"
#include "analyzer/support/stopwatch.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

class Analysis {
public:
  explicit Analysis(const Workspace& workspace)
      : planner(workspace), workspace_(workspace), sources_(workspace.project.sources()),
        checked_(workspace.checked), request_(workspace.request) {}

  void prepare(Job& job) {
    if (request_.cancellation.is_requested() || !job.outcome.skipped.empty())
      return;
    if (job.program) {
      job.plan = planner.plan(*job.program->file, job.program->prelude);
      cpp::read_flags(workspace_.project.files(), job.program->flags, parent_path(job.path),
                      job.plan.flags);
      job.plan.bound_functions = job.program->functions;
      job.is_pending = job.plan.uses_a_framework();
      return;
    }
    const Result<const SourceFile*> file = sources_.get(job.path);
    // Many languages have `.inc` files, and a file that is not checked is nobody's concern.
    if (!file && (job.is_bystander || extension(job.path) == ".inc"))
      return;
    if (!file)
      return give_up(job, file.failure().reason, true);
    if (planner.is_framework_source(parent_path(job.path)) && !is_cpp_source(job.path))
      return;
    job.plan = planner.plan(**file);
    if (!job.plan.skipped.empty())
      return give_up(job, job.plan.skipped, false);
    const bool matters = std::ranges::any_of(job.plan.closure.files, [&](const SourceFile* one) {
      return workspace_.focus.needs(one->path()) &&
             (!job.is_bystander || checked_.contains(one->path()));
    });
    job.is_pending = (matters && job.plan.uses_a_framework()) || job.is_wanted();
    if (job.is_pending && (*file)->text().size() > max_source_bytes)
      give_up(job, too_large(max_source_bytes).reason, true);
  }

  /// A kernel counts whatever its file is called. This is called once all jobs are prepared.
  std::set<std::string> check_included_files(const std::vector<Job>& jobs) {
    std::set<std::string> included;
    for (const Job& job : jobs) {
      if (!checked_.contains(job.path) || !job.plan.uses_a_framework())
        continue;
      for (const SourceFile* file : job.plan.closure.files) {
        const std::string& path = file->path();
        if (language_of(path) == Language::Other && is_in_project(path) &&
            !request_.excluded.covers(path, false) &&
            !workspace_.configurations.of_file(path).excluded.covers(path, false))
          included.insert(path);
      }
    }
    checked_.insert(included.begin(), included.end());
    return included;
  }

  const std::set<std::string>& checked() const { return checked_; }

  /// With no cache, the files of this run still share their precompiled headers.
  void share_headers() {
    llvm::SmallString<128> parent;
    llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, parent);
    if (request_.cpp.worker.cache.empty() && llvm::sys::fs::can_write(parent))
      headers_.emplace(std::string(parent));
  }

  /// An exception in kernlint's own code costs only this job.
  void guarded(Job& job, llvm::function_ref<void()> work) const {
    try {
      work();
    } catch (const std::exception& error) {
      give_up(job, concat("kernlint failed on it: ", error.what()), true);
    }
  }

  /// With `divides_headers`, a header that several of the jobs read alike is checked by one.
  void run(std::span<Job* const> jobs, bool divides_headers) {
    std::vector<Work> all(jobs.size());
    for_each_index(jobs.size(), request_.jobs, [&](std::size_t i) {
      jobs[i]->is_pending = false;
      guarded(*jobs[i], [&] { plan_work(*jobs[i], all[i]); });
    });
    std::vector<ParseTask*> planned;
    for (Work& work : all) {
      if (work.job && !work.job->program)
        planned.push_back(&work.task);
    }
    share_preambles(planned, divides_headers);
    Progress progress(request_, jobs.size());
    for_each_index(all.size(), request_.jobs, [&](std::size_t i) {
      if (all[i].job && use_stored_outcome(all[i]))
        progress.advance();
    });
    std::vector<Work*> left;
    std::vector<ParseTask> tasks;
    for (Work& work : llvm::make_filter_range(all, [](const Work& one) { return one.job; })) {
      left.push_back(&work);
      tasks.push_back(std::move(work.task));
    }
    parse_all(std::move(tasks), opaque_texts_, request_,
              [&](std::size_t i, Result<cpp::Tree> tree, double seconds) {
                const Stopwatch watch;
                guarded(*left[i]->job, [&] { finish(*left[i], tree); });
                left[i]->job->outcome.seconds = seconds + watch.seconds();
                progress.advance();
              });
  }

  /// If the file is parsed only because Python loads it, the failure is reported at that load.
  void give_up(Job& job, const std::string& reason, bool is_failure) const {
    job.is_pending = false;
    job.outcome.skipped = {{job.path, 0, reason, is_failure}};
    if (!checked_.contains(job.path) && !job.demands.empty())
      job.outcome.skipped = {skipped_at(job.demands.front().span,
                                        concat(file_name(job.path), ": ", reason), is_failure)};
  }

  CppPlanner planner;

private:
  struct Work {
    /// Null if nothing is left to do.
    Job* job = nullptr;
    CppPlan joint;
    ParseTask task;
    std::string prelude;
    /// In the cache. Empty if the outcome is not stored.
    std::string key;
  };

  void plan_work(Job& job, Work& work) {
    work.joint = job.plan.companions.empty() ? planner.with_definers(job.plan) : job.plan;
    work.task = {&work.joint, request_for(work.joint, job)};
    work.prelude = work.task.request.prelude;
    work.job = &job;
  }

  bool use_stored_outcome(Work& work) {
    Job& job = *work.job;
    if (!job.demands.empty() || !workspace_.cache.is_on())
      return false;
    // The request holds the texts and the flags. Which of the files are checked matters too.
    work.key = concat(llvm::xxh3_64bits(encode(cpp::Batch{{work.task.request}})),
                      join(work.joint.bound_functions, " "), join(targets_of(job), " "));
    for (const SourceFile* file : work.joint.closure.files)
      work.key += checked_.contains(file->path()) ? '1' : '0';
    work.key += join(job.calls, "\n", [](const ir::ForeignCall& call) { return to_string(call); });
    std::optional<Outcome> stored = workspace_.cache.find(job.path + job.variant, work.key);
    if (stored)
      std::exchange(work.job, nullptr)->outcome = std::move(*stored);
    return stored.has_value();
  }

  void finish(const Work& work, Result<cpp::Tree>& tree) {
    Job& job = *work.job;
    // Two source files that were never meant for one translation unit may clash.
    if (!work.joint.definers.empty() && (!tree || has_clash(*tree)))
      parse_all({{&job.plan, request_for(job.plan, job)}}, opaque_texts_, request_,
                [&](std::size_t, Result<cpp::Tree> alone, double) { tree = std::move(alone); });
    const auto compute = [&] {
      for (const ir::ForeignCall& call : job.calls)
        note_lookup(Lookup::Kind::Contents, call.span.file->path());
      AssumptionLog log;
      evaluate_and_judge(work, tree);
      job.outcome.assumptions = std::move(log.applied);
      if (job.program)
        finish_program(job);
      // A file that is parsed only for Python's calls has no kernel that could be missed.
      else if (!job.calls.empty() && !job.plan.uses_a_framework())
        job.outcome.coverage = {};
      return std::move(job.outcome);
    };
    job.outcome = work.key.empty()
                      ? compute()
                      : workspace_.cache.put(job.path + job.variant, work.key, compute);
  }

  void evaluate_and_judge(const Work& work, Result<cpp::Tree>& tree) {
    Job& job = *work.job;
    const CppPlan& joint = work.joint;
    if (!tree)
      return give_up(job, tree.failure().reason, true);
    if (!joint.companions.empty() && has_clash(*tree))
      return give_up(job, "its headers define some name twice", false);
    cpp::Unit unit = make_unit(std::move(*tree), job);
    for (const std::string& input : unit.inputs)
      note_lookup(Lookup::Kind::Contents, input);
    for (const SourceFile* file : unit.sources) {
      if (file && checked_.contains(file->path()) && !llvm::is_contained(joint.closure.files, file))
        note_lookup(Lookup::Kind::Other, {});
    }
    for (const cpp::Include& include : unit.includes) {
      if (std::string reason = unchecked_dialect(include.name); !reason.empty())
        return give_up(job, reason, false);
    }
    if (std::ranges::count(unit.problems, cpp::Problem::Kind::TooDeep, &cpp::Problem::kind) > 0)
      return give_up(job, "it is nested more than 1000 levels deep", true);
    ir::Facts facts;
    cpp::Context cx(unit, all_cpp_models(), facts);
    cx.interest = workspace_.interest;
    evaluate_unit(cx, [&](const SourceFile& file) {
      return &file == unit.main ||
             (checked_.contains(file.path()) && !llvm::is_contained(joint.definers, &file));
    });
    job.outcome = judge(std::move(facts), *unit.main, workspace_);
    if (Evaluation* evaluation = job.outcome.evaluation.get()) {
      evaluation->flags = job.plan.flags;
      evaluation->closure = job.plan.closure;
      evaluation->prelude = work.prelude;
      evaluation->listing = std::move(unit.listing);
      evaluation->sources = unit.sources;
      evaluation->has_main = std::ranges::any_of(unit.functions, [](const cpp::Function& one) {
        return one.name == "main" && one.body != cpp::NodeId::None;
      });
    }
    for (const cpp::Problem& problem : unit.problems) {
      if (problem.kind == cpp::Problem::Kind::Syntax)
        job.outcome.syntax_errors.push_back(unit.span(problem.range));
    }
    if (job.is_bystander)
      label_checked_definitions(job.outcome.findings, job.plan.closure.files, checked_);
    job.outcome.coverage =
        coverage_of(unit, cx.covered, cx.launches, job.outcome.findings, checked_);
    // A file that is here for its kernels is still checked by itself.
    std::erase_if(job.outcome.coverage.files,
                  [&](const SourceFile* file) { return llvm::is_contained(joint.definers, file); });
  }

  void finish_program(Job& job) const {
    note_lookup(Lookup::Kind::Contents, job.path);
    Outcome gaps = account_for_gaps({job.outcome.coverage}, {job.path});
    std::ranges::move(gaps.kernels, std::back_inserter(job.outcome.kernels));
    std::ranges::move(gaps.gaps, std::back_inserter(job.outcome.gaps));
    std::ranges::move(gaps.skipped, std::back_inserter(job.outcome.skipped));
    move_to_host(*job.program, job.outcome);
  }

  cpp::Request request_for(const CppPlan& plan, const Job& job) {
    cpp::Request request = planner.request_for(plan, job.demands);
    request.with_listing = request_.with_evaluations;
    if (headers_)
      request.cache = headers_->folder;
    return request;
  }

  std::span<const std::string> targets_of(const Job& job) const {
    return workspace_.project.targets(job.path);
  }

  bool is_in_project(const std::string& path) const {
    return std::ranges::any_of(workspace_.project.roots(),
                               [&](const std::string& root) { return is_within(path, root); });
  }

  cpp::Unit make_unit(cpp::Tree tree, const Job& job) {
    cpp::Unit unit{std::move(tree), {}, job.plan.file, job.demands, job.calls};
    for (const std::string& path : unit.files) {
      const Result<const SourceFile*> file = path == job.path ? job.plan.file
                                             : path.empty()   ? Result<const SourceFile*>(Failure())
                                                              : sources_.get(path);
      unit.sources.push_back(file ? *file : nullptr);
    }
    for (const auto& [number, node] : llvm::enumerate(unit.nodes)) {
      if (node.kind == cpp::Node::Kind::Lambda)
        unit.lambdas.emplace(unit[node.function].owner, static_cast<cpp::NodeId>(number));
    }
    unit.unparsed = cpp::find_unparsed(unit, pragmas_);
    unit.bound_functions = job.plan.bound_functions;
    unit.targets.assign(targets_of(job).begin(), targets_of(job).end());
    for (const CppFramework* framework : frameworks_of(job.plan))
      unit.frameworks.push_back(framework->name);
    return unit;
  }

  const Workspace& workspace_;
  SourceStore& sources_;
  std::set<std::string> checked_;
  const Request& request_;
  std::optional<Scratch> headers_;
  cpp::OpaqueTexts opaque_texts_{planner.texts};
  cpp::Pragmas pragmas_;
};

std::vector<Job*> pointers_to(std::vector<Job>& jobs) {
  std::vector<Job*> pointers;
  llvm::append_range(pointers, llvm::make_pointer_range(jobs));
  return pointers;
}

/// Of the files that no other pending one includes: the sources, or else the headers.
std::vector<Job*> next_round(std::vector<Job>& jobs) {
  std::set<const SourceFile*> read;
  std::set<const SourceFile*> included;
  for (const Job& job : jobs)
    read.insert(job.outcome.coverage.files.begin(), job.outcome.coverage.files.end());
  std::vector<Job*> pending;
  for (Job& job : jobs) {
    job.is_pending &= job.is_wanted() || !read.contains(job.plan.file);
    if (job.is_pending) {
      pending.push_back(&job);
      included.insert(job.plan.closure.files.begin() + 1, job.plan.closure.files.end());
    }
  }
  const bool has_sources = std::ranges::any_of(pending, [&](const Job* job) {
    return is_cpp_source(job->path) && !included.contains(job->plan.file);
  });
  std::vector<Job*> round = pending;
  std::erase_if(round, [&](const Job* job) {
    return included.contains(job->plan.file) || (has_sources && !is_cpp_source(job->path));
  });
  return round.empty() ? pending : round;
}

} // namespace

CppResults analyze_cpp(const Workspace& workspace, const Survey& surveyed,
                       std::vector<ir::Demand> demands) {
  Analysis analysis(workspace);
  std::vector<Job> jobs = find_jobs(workspace, surveyed, analysis.planner, std::move(demands));
  if (jobs.empty())
    return {};
  for_each_index(jobs.size(), workspace.request.jobs, [&](std::size_t i) {
    analysis.guarded(jobs[i], [&] { analysis.prepare(jobs[i]); });
  });
  std::set<std::string> included = analysis.check_included_files(jobs);
  std::vector<Skipped> unread = limit_bystanders(jobs, analysis.checked());
  if (std::ranges::count(jobs, true, &Job::is_pending) > 2)
    analysis.share_headers();
  for (std::vector<Job*> round;
       !workspace.request.cancellation.is_requested() && !(round = next_round(jobs)).empty();) {
    std::vector<Job> bundles;
    // `verify` builds each kernel from the file in which it was found.
    if (!workspace.request.with_evaluations)
      bundles = make_bundles(round, analysis.planner);
    analysis.run(bundles.empty() ? round : pointers_to(bundles), bundles.empty());
    std::erase_if(bundles, [&](const Job& bundle) {
      return !is_clean(bundle, analysis.planner, analysis.checked());
    });
    std::ranges::move(bundles, std::back_inserter(jobs));
  }

  // Only some variants are adopted, so none can leave a header to another.
  std::vector<Job> variants = variants_of(jobs, analysis.planner, analysis.checked());
  analysis.run(pointers_to(variants), false);
  adopt_variants(std::move(variants), jobs);

  const std::vector<Coverage> coverages = coverages_of(jobs);
  std::vector<Outcome> outcomes;
  std::ranges::move(llvm::map_range(jobs, std::mem_fn(&Job::outcome)),
                    std::back_inserter(outcomes));
  outcomes.push_back(account_for_gaps(coverages, analysis.checked()));
  std::ranges::move(unread, std::back_inserter(outcomes.back().skipped));
  outcomes.back().misconfigured = analysis.planner.failures();
  return {std::move(outcomes), std::move(included)};
}

} // namespace kernlint::driver
