#include "analyzer/driver/analyze.h"

#include "analyzer/driver/configuration.h"
#include "analyzer/driver/cpp_analysis.h"
#include "analyzer/driver/discovery.h"
#include "analyzer/driver/merge.h"
#include "analyzer/driver/survey.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/python/evaluator/roots.h"

#include <algorithm>

namespace kernlint::driver {
namespace {

Outcome analyze_file(python::Project& project, const std::string& path, const Request& request) {
  const python::ParsedFile& file = project.parsed(path);
  if (file.failure)
    return {.skipped = {{path, file.failure->line, file.failure->reason, true}}};
  Outcome outcome =
      judge(python::evaluate_file(project, all_models(), path, request.with_bodies), path, request);
  for (const Span error : file.tree->errors) {
    outcome.skipped.push_back({path, error.start().line,
                               "the top-level statement around this line cannot be parsed", true});
  }
  return outcome;
}

} // namespace

std::size_t Report::kernels_skipped() const {
  return std::ranges::count_if(kernels,
                               [](const Kernel& kernel) { return !kernel.skipped.empty(); });
}

Report analyze(const FileSystem& files, const Request& request) {
  Discovery found = discover(files, request.paths, request.excluded);
  std::set<std::string> roots;
  // A project's folder is searched for importers, unless it is being checked as a whole.
  std::vector<std::string> to_search;
  for (const std::string& path : request.paths) {
    const python::ProjectRoot root = python::find_project_root(files, path);
    if (files.kind(path) != FileKind::Missing && roots.insert(root.folder).second &&
        root.is_marked && std::ranges::count(request.paths, root.folder) == 0)
      to_search.push_back(root.folder);
  }
  Report report{std::make_unique<python::Project>(files, std::vector(roots.begin(), roots.end()))};
  report.files = found.files.size();
  report.project->dependencies().environments = request.environments;
  for (auto& [folder, configuration] : read_configurations(files, found.files, found.failures))
    report.project->dependencies().configured[folder] = std::move(configuration.versions);
  const Survey surveyed = survey(files, *report.project, found.files, to_search, request.jobs);

  std::vector<Outcome> outcomes(surveyed.roots.size());
  for_each_index(outcomes.size(), request.jobs, [&](std::size_t i) {
    try {
      outcomes[i] = analyze_file(*report.project, surveyed.roots[i], request);
    } catch (const std::exception& error) {
      outcomes[i].skipped = {
          {surveyed.roots[i], 0, concat("kernlint failed on it: ", error.what()), true}};
    }
  });
  outcomes.push_back({.skipped = surveyed.skipped});
  report.skipped = std::move(found.failures);
  std::vector<ir::Demand> demands;
  for (const Outcome& outcome : outcomes)
    std::ranges::copy(outcome.demands, std::back_inserter(demands));
  std::ranges::move(
      analyze_cpp(*report.project, found.files, std::move(demands), request, report.skipped),
      std::back_inserter(outcomes));
  merge(std::move(outcomes), found.files, report);
  std::erase_if(report.findings, [&](const Finding& finding) {
    return std::ranges::count(request.rules, finding.rule, &rules::Rule::name) == 0;
  });
  return report;
}

} // namespace kernlint::driver
