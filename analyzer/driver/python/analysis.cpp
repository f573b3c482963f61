#include "analyzer/driver/python/analysis.h"

#include "analyzer/driver/cpp/python/embedded.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/frameworks/other_languages.h"
#include "analyzer/python/evaluator/roots/entry_points.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/sorting.h"
#include "analyzer/support/stopwatch.h"

#include <llvm/ADT/Sequence.h>

namespace kernlint::driver {
namespace {

Outcome analyze_file(const Workspace& workspace, const std::string& path,
                     const python::Relevance& relevance) {
  const Stopwatch watch;
  // The facts of an evaluation point into the trees.
  std::optional<python::TreeLease> lease;
  if (!workspace.request.with_evaluations && !workspace.request.editing)
    lease.emplace(workspace.project.trees());
  const python::ParsedFile& file = workspace.project.parsed(path);
  if (file.failure)
    return {.skipped = {{path, file.failure->line, file.failure->reason, true}}};
  AssumptionLog log;
  ir::Facts facts =
      python::evaluate_file(workspace.project, all_models(), path, workspace.interest, relevance);
  const std::vector<Failure> misconfigured = std::move(facts.misconfigured);
  Outcome outcome = judge(std::move(facts), *file.source, workspace);
  outcome.assumptions = std::move(log.applied);
  for (const python::ast::Stmt* statement : file.tree->body) {
    if (statement->as<python::ast::Unparsed>())
      outcome.syntax_errors.push_back(statement->span);
  }
  for (const Span error : file.tree->errors)
    outcome.skipped.push_back(
        skipped_at(error, "the top-level statement around this line cannot be parsed", true));
  for (const Failure& failure : misconfigured) {
    note_lookup(Lookup::Kind::Other, {});
    outcome.misconfigured.push_back(
        {workspace.configurations.of_file(path).path, failure.line, failure.reason, true});
  }
  outcome.seconds = watch.seconds();
  return outcome;
}

Outcome list_other_kernels(const Workspace& workspace, const std::string& path) {
  const python::TreeLease lease(workspace.project.trees());
  const python::ParsedFile& file = workspace.project.parsed(path);
  if (file.failure)
    return {.skipped = {{path, file.failure->line, file.failure->reason}}};
  Outcome outcome;
  const std::vector<EmbeddedProgram> programs = find_programs(*file.tree);
  std::vector<ir::Kernel> kernels = find_other_kernels(*file.tree);
  std::erase_if(kernels, [&](const ir::Kernel& kernel) {
    return std::ranges::any_of(programs,
                               [&](const auto& one) { return one.holds(kernel.definition); });
  });
  for (ir::Kernel& kernel : kernels)
    outcome.kernels.push_back({kernel.framework,
                               std::move(kernel.name),
                               kernel.definition,
                               {{}},
                               std::move(kernel.skipped)});
  return outcome;
}

/// An exception in kernlint's own code costs only this file.
Outcome outcome_or_failure(const std::string& path, llvm::function_ref<Outcome()> work) {
  try {
    return work();
  } catch (const std::exception& error) {
    return {.skipped = {{path, 0, concat("kernlint failed on it: ", error.what()), true}}};
  }
}

/// Entry points whose module is not there. They are looked for from their configuration's folder.
std::vector<Skipped> lost_entry_points(const Workspace& workspace) {
  std::set<const Configuration*> seen;
  std::vector<Skipped> lost;
  for (const std::string& path : workspace.checked) {
    const Configuration& configuration = workspace.configurations.of_file(path);
    const auto& roots = workspace.project.roots();
    if (!seen.insert(&configuration).second || std::ranges::none_of(roots, [&](const auto& root) {
          return is_within(configuration.folder, root);
        }))
      continue;
    const std::string origin = join_path(configuration.folder, ".kernlint.yaml");
    for (const python::EntryPoint& point : configuration.python.entry_points) {
      if (python::file_of(workspace.project, point, origin).empty())
        lost.push_back({configuration.path, point.line,
                        concat("there is no module for the entry point `", point.function,
                               "`; its folder may be missing from `python.paths`"),
                        true});
    }
  }
  return lost;
}

} // namespace

std::vector<Outcome> analyze_python(const Workspace& workspace, const Survey& surveyed) {
  python::ImportGraph::Paths needed = surveyed.far_reaching;
  std::ranges::copy_if(surveyed.files, std::inserter(needed, needed.end()),
                       [&](const std::string& path) { return workspace.focus.needs(path); });
  needed = surveyed.graph.with_importers(std::move(needed));
  std::vector<std::string> roots = surveyed.roots;
  std::erase_if(roots, [&](const std::string& path) { return !needed.contains(path); });

  const std::string project = join(workspace.project.roots(), "\n");
  std::vector<Outcome> outcomes(roots.size());
  // A large file that came last would leave the other threads idle. The rest go by path, since
  // neighbours import the same modules.
  constexpr std::size_t large_bytes = std::size_t{64} << 10U;
  std::vector<std::size_t> order;
  llvm::append_range(order, llvm::seq(roots.size()));
  stable_sort_by(order, [&](std::size_t i) {
    return surveyed.sizes.contains(roots[i]) ? ~(surveyed.sizes.at(roots[i]) / large_bytes) : 0;
  });
  workspace.for_each_file(roots.size(), [&](std::size_t turn) {
    const std::size_t i = order[turn];
    const auto indexed = surveyed.relevance.find(roots[i]);
    const python::Relevance relevance =
        indexed == surveyed.relevance.end() ? python::Relevance() : indexed->second;
    // The index rests on files that this evaluation may never read, so its verdict is in the key.
    const std::string key = concat(project, '\0', join(relevance.without_kernels, " "), '\0',
                                   join(relevance.unrelated, " "));
    outcomes[i] = outcome_or_failure(roots[i], [&] {
      return workspace.cache.get(roots[i], key,
                                 [&] { return analyze_file(workspace, roots[i], relevance); });
    });
  });
  outcomes.resize(roots.size() + surveyed.foreign.size());
  workspace.for_each_file(surveyed.foreign.size(), [&](std::size_t i) {
    const std::string& path = surveyed.foreign[i];
    if (!workspace.focus.needs(path))
      return;
    // The file may be a root too, and the cache holds one entry for each name.
    outcomes[roots.size() + i] = outcome_or_failure(path, [&] {
      return workspace.cache.get(path + "#other languages", "",
                                 [&] { return list_other_kernels(workspace, path); });
    });
  });
  outcomes.push_back({.skipped = surveyed.skipped, .misconfigured = lost_entry_points(workspace)});
  return outcomes;
}

} // namespace kernlint::driver
