#include "analyzer/driver/cpp/jobs.h"

#include "analyzer/driver/cpp/python/calls.h"
#include "analyzer/driver/files/discovery.h"
#include "analyzer/driver/threads.h"
#include "analyzer/source/search.h"
#include "analyzer/support/sorting.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::driver {
namespace {

using Jobs = std::map<std::string, Job>;

/// What one Python file has to do with C++.
struct Caller {
  std::string path;
  /// Null if its project has no C++ files.
  ProjectIndex* index = nullptr;
  const Extensions* extensions = nullptr;
  std::vector<EmbeddedProgram> programs;
  std::vector<ir::ForeignCall> calls;
  std::string failure;
};

void read_caller(const Workspace& workspace, bool is_foreign, Caller& caller) {
  const Result<std::string> bytes =
      caller.extensions || is_foreign ? workspace.project.files().read(caller.path) : Failure();
  const bool may_call = bytes && caller.extensions && caller.extensions->may_be_called_in(*bytes);
  const bool may_embed =
      bytes && is_foreign &&
      (language_of(caller.path) == Language::Notebook || may_compile_strings(*bytes));
  if (!may_embed && !may_call)
    return;
  const python::TreeLease lease(workspace.project.trees());
  const auto& tree = workspace.project.parsed(caller.path).tree;
  if (!tree)
    return;
  caller.programs = find_programs(*tree);
  const auto listed =
      may_call ? caller.extensions->find_calls(*tree) : std::map<Span, ir::ForeignCall>();
  if (!listed.empty() || !caller.programs.empty())
    caller.calls = evaluate_calls(workspace, caller.path, listed);
}

/// One string that is compiled twice, once for each of its kernels, is one program.
void add_programs(const Caller& caller, Jobs& jobs) {
  for (const EmbeddedProgram& program : caller.programs) {
    const EmbeddedProgram& first =
        *std::ranges::find_if(caller.programs, [&](const EmbeddedProgram& one) {
          return one.file->text() == program.file->text() && one.flags == program.flags &&
                 one.functions == program.functions;
        });
    const std::string variant = concat('#', &first - caller.programs.data());
    Job& job = jobs.try_emplace(caller.path + variant,
                                Job{.path = caller.path, .variant = variant, .program = first})
                   .first->second;
    std::ranges::copy_if(
        caller.calls, std::back_inserter(job.calls),
        [&](const ir::ForeignCall& call) { return call.compilation == program.compilation; });
  }
}

/// Each search for a definition reads all sources, so a function is looked for only once.
void add_calls(const std::vector<Caller>& callers, Jobs& jobs) {
  std::map<std::pair<const ProjectIndex*, std::string_view>, const SourceFile*> definers;
  for (const Caller& caller : callers) {
    for (const ir::ForeignCall& call : caller.calls) {
      if (call.compilation)
        continue;
      const auto [entry, is_new] = definers.try_emplace({caller.index, call.function});
      if (is_new)
        entry->second = caller.index->definer_of_function(call.function);
      if (const SourceFile* definer = entry->second)
        jobs.try_emplace(definer->path(), Job{definer->path()}).first->second.calls.push_back(call);
    }
  }
}

void add_python(const Workspace& workspace, const Survey& surveyed, CppPlanner& planner,
                Jobs& jobs) {
  const bool has_cpp = std::ranges::any_of(workspace.checked, is_cpp_source) ||
                       std::ranges::any_of(workspace.others, is_cpp_source);
  const std::set<std::string> foreign(surveyed.foreign.begin(), surveyed.foreign.end());
  std::map<const ProjectIndex*, Extensions> extensions;
  std::vector<Caller> callers;
  for (const std::string& path : workspace.checked) {
    if (language_of(path) == Language::Cpp || (!has_cpp && !foreign.contains(path)) ||
        !workspace.focus.needs(path))
      continue;
    Caller& caller = callers.emplace_back(
        Caller{path, has_cpp ? &planner.index_of(planner.top_of(path)) : nullptr});
    if (has_cpp && !caller.index->bindings().empty())
      caller.extensions = &extensions.try_emplace(caller.index, *caller.index).first->second;
  }
  for_each_index(callers.size(), workspace.request.jobs, [&](std::size_t i) {
    try {
      read_caller(workspace, foreign.contains(callers[i].path), callers[i]);
    } catch (const std::exception& error) {
      callers[i].failure = concat("kernlint failed on it: ", error.what());
    }
  });
  for (const Caller& caller : callers) {
    if (!caller.failure.empty())
      jobs.try_emplace(caller.path, Job{caller.path}).first->second.outcome.skipped = {
          {caller.path, 0, caller.failure, true}};
    add_programs(caller, jobs);
  }
  add_calls(callers, jobs);
}

} // namespace

std::vector<Job> find_jobs(const Workspace& workspace, const Survey& surveyed, CppPlanner& planner,
                           std::vector<ir::Demand> demands) {
  Jobs jobs;
  bool has_header = false;
  for (const std::string& path : workspace.checked) {
    if (language_of(path) != Language::Cpp)
      continue;
    jobs[path] = {path};
    has_header |= !is_cpp_source(path);
  }
  sort_and_deduplicate(demands);
  for (const ir::Demand& demand : demands)
    jobs.try_emplace(demand.path, Job{demand.path}).first->second.demands.push_back(demand);
  add_python(workspace, surveyed, planner, jobs);
  // A change to a header may break a kernel or a launch in a source file that is not checked.
  for (const std::string& path : workspace.others) {
    if (has_header && is_cpp_source(path))
      jobs.try_emplace(path, Job{.path = path, .is_bystander = true});
  }
  const auto all = llvm::make_second_range(jobs);
  return {all.begin(), all.end()};
}

std::vector<Skipped> limit_bystanders(std::vector<Job>& jobs,
                                      const std::set<std::string>& checked) {
  constexpr std::size_t max_includers = 12;
  constexpr std::size_t max_bytes = std::size_t{6} << 20U;
  // A closure lists what its file includes directly before the rest.
  std::map<std::string, std::multimap<std::size_t, Job*>> includers;
  for (Job& job : jobs) {
    if (!job.is_bystander || !std::exchange(job.is_pending, false))
      continue;
    for (const auto [distance, file] : llvm::enumerate(job.plan.closure.files)) {
      if (checked.contains(file->path()))
        includers[file->path()].emplace(distance, &job);
    }
  }
  for (const auto& [header, own] : includers) {
    std::size_t bytes = 0;
    for (const auto [rank, entry] : llvm::enumerate(own)) {
      entry.second->is_pending |= rank < max_includers && bytes < max_bytes;
      for (const SourceFile* file : entry.second->plan.closure.files)
        bytes += file->text().size();
    }
  }
  std::vector<Skipped> skipped;
  for (const auto& [header, own] : includers) {
    if (!std::ranges::all_of(llvm::make_second_range(own), &Job::is_pending))
      skipped.push_back({.path = header,
                         .reason = "many other source files include it, and the most distant were "
                                   "not read; check the whole project",
                         .kind = Skipped::Kind::Part});
  }
  return skipped;
}

} // namespace kernlint::driver
