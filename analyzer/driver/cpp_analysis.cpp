#include "analyzer/driver/cpp_analysis.h"

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/driver/cpp_gaps.h"
#include "analyzer/driver/cpp_plan.h"
#include "analyzer/driver/discovery.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/cpp_frameworks.h"
#include "analyzer/source/path.h"

#include <algorithm>

namespace kernlint::driver {
namespace {

bool is_header(std::string_view path) {
  return !is_one_of(extension(path), ".cu .cpp .cc .cxx .c++ .hip");
}

struct Job {
  std::string path;
  std::vector<ir::Demand> demands;
  CppPlan plan;
  bool is_pending = false;
  Outcome outcome;
  Coverage coverage;
};

class Analysis {
public:
  Analysis(python::Project& project, const std::set<std::string>& checked, const Request& request)
      : planner(project.files(), project.sources(), request.cpp), sources_(project.sources()),
        checked_(checked), request_(request) {}

  void prepare(Job& job) {
    const Result<const SourceFile*> file = sources_.get(job.path);
    if (!file)
      return give_up(job, file.failure().reason, true);
    if (planner.is_framework_source(parent_path(job.path)) && is_header(job.path))
      return;
    job.plan = planner.plan(**file);
    if (!job.plan.skipped.empty())
      return give_up(job, job.plan.skipped, false);
    job.is_pending = job.plan.uses_a_framework() || !job.demands.empty();
    if (job.is_pending && (*file)->text().size() > max_source_bytes)
      give_up(job, concat("it is larger than the limit of ", max_source_bytes >> 20U, " MiB"),
              true);
  }

  void run(Job& job) {
    job.is_pending = false;
    Result<cpp::Tree> tree =
        cpp::run_worker(request_.cpp.worker, planner.request_for(job.plan, job.demands));
    if (!tree)
      return give_up(job, tree.failure().reason, true);
    const cpp::Unit unit = make_unit(std::move(*tree), job);
    for (const cpp::Include& include : unit.includes) {
      if (std::string reason = unchecked_dialect(include.name); !reason.empty())
        return give_up(job, reason, false);
    }
    if (std::ranges::count(unit.problems, cpp::Problem::Kind::TooDeep, &cpp::Problem::kind) > 0)
      return give_up(job, "it is nested more than 1000 levels deep", true);
    ir::Facts facts;
    cpp::Context cx(unit, all_cpp_models(), facts);
    evaluate_unit(cx, [&](const SourceFile& file) {
      return &file == unit.main || checked_.contains(file.path());
    });
    job.outcome = judge(std::move(facts), job.path, request_);
    job.coverage = coverage_of(unit, cx.covered, job.outcome.findings, checked_);
  }

  /// The failure of a file that only Python's load brought in is told at that load.
  void give_up(Job& job, const std::string& reason, bool is_failure) const {
    job.is_pending = false;
    job.outcome.skipped = {{job.path, 0, reason, is_failure}};
    if (!checked_.contains(job.path)) {
      const Span load = job.demands.front().span;
      job.outcome.skipped = {{load.file->path(), load.start().line,
                              concat(file_name(job.path), ": ", reason), is_failure}};
    }
  }

  CppPlanner planner;

private:
  cpp::Unit make_unit(cpp::Tree tree, const Job& job) {
    cpp::Unit unit{std::move(tree), {}, job.plan.file, job.demands};
    for (const std::string& path : unit.files) {
      const Result<const SourceFile*> file = path.empty() ? Failure() : sources_.get(path);
      unit.sources.push_back(file ? *file : nullptr);
    }
    for (const auto& [number, node] : llvm::enumerate(unit.nodes)) {
      if (node.kind == cpp::Node::Kind::Lambda)
        unit.lambdas.emplace(unit[node.function].owner, static_cast<cpp::NodeId>(number));
    }
    return unit;
  }

  SourceStore& sources_;
  const std::set<std::string>& checked_;
  const Request& request_;
};

/// Of the files that no other pending one includes: the sources, or else the headers.
std::vector<Job*> next_round(std::vector<Job>& jobs) {
  std::set<const SourceFile*> read;
  std::set<const SourceFile*> included;
  for (const Job& job : jobs)
    read.insert(job.coverage.files.begin(), job.coverage.files.end());
  std::vector<Job*> pending;
  for (Job& job : jobs) {
    job.is_pending &= !job.demands.empty() || !read.contains(job.plan.file);
    if (job.is_pending) {
      pending.push_back(&job);
      included.insert(job.plan.closure.files.begin() + 1, job.plan.closure.files.end());
    }
  }
  const bool has_sources = std::ranges::any_of(pending, [&](const Job* job) {
    return !is_header(job->path) && !included.contains(job->plan.file);
  });
  std::vector<Job*> round = pending;
  std::erase_if(round, [&](const Job* job) {
    return included.contains(job->plan.file) || (has_sources && is_header(job->path));
  });
  return round.empty() ? pending : round;
}

} // namespace

std::vector<Outcome> analyze_cpp(python::Project& project, const std::set<std::string>& checked,
                                 std::vector<ir::Demand> demands, const Request& request,
                                 std::vector<Skipped>& failures) {
  std::map<std::string, std::vector<ir::Demand>> wanted;
  for (const std::string& path : checked) {
    if (language_of(path) == Language::Cpp)
      wanted[path];
  }
  std::ranges::sort(demands);
  demands.erase(std::unique(demands.begin(), demands.end()), demands.end());
  for (ir::Demand& demand : demands)
    wanted[demand.path].push_back(std::move(demand));
  if (wanted.empty())
    return {};
  std::vector<Job> jobs;
  jobs.reserve(wanted.size());
  for (auto& [path, its_demands] : wanted)
    jobs.push_back({path, std::move(its_demands)});

  Analysis analysis(project, checked, request);
  const auto guarded = [&](Job& job, void (Analysis::*work)(Job&)) {
    try {
      (analysis.*work)(job);
    } catch (const std::exception& error) {
      analysis.give_up(job, concat("kernlint failed on it: ", error.what()), true);
    }
  };
  for_each_index(jobs.size(), request.jobs,
                 [&](std::size_t i) { guarded(jobs[i], &Analysis::prepare); });
  for (std::vector<Job*> round; !(round = next_round(jobs)).empty();)
    for_each_index(round.size(), request.jobs,
                   [&](std::size_t i) { guarded(*round[i], &Analysis::run); });

  std::ranges::copy(analysis.planner.failures(), std::back_inserter(failures));
  std::vector<Outcome> outcomes;
  std::vector<Coverage> coverages;
  for (Job& job : jobs) {
    outcomes.push_back(std::move(job.outcome));
    coverages.push_back(std::move(job.coverage));
  }
  outcomes.push_back(account_for_gaps(coverages, checked));
  return outcomes;
}

} // namespace kernlint::driver
