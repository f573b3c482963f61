#include "analyzer/driver/analyze.h"

#include "analyzer/driver/discovery.h"
#include "analyzer/driver/merge.h"
#include "analyzer/driver/survey.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/python/evaluator/roots.h"
#include "rules/all.h"

#include <algorithm>

namespace kernlint::driver {
namespace {

Kernel summarize(const ir::Kernel& kernel, bool with_body) {
  constexpr std::size_t indent = 4;
  Kernel::Use use{.parameters =
                      join(kernel.parameters, ", ", [](const ir::Kernel::Parameter& parameter) {
                        return parameter.type == "?" ? parameter.name
                                                     : concat(parameter.name, ": ", parameter.type);
                      })};
  if (kernel.launch) {
    use.launch = kernel.launch->span;
    use.grid = kernel.launch->grid ? to_string(*kernel.launch->grid) : "";
  }
  if (with_body)
    use.body = to_string(kernel.body, indent);
  return {kernel.framework, kernel.name, kernel.definition, {std::move(use)}, kernel.skipped};
}

/// All rules run, whichever are selected: a finding must not depend on the selection.
void apply_rules(const ir::Facts& facts, std::vector<Finding>& findings) {
  for (const rules::Rule* rule : rules::all_rules()) {
    const std::size_t before = findings.size();
    rule->check(facts, findings);
    for (Finding& finding : std::span(findings).subspan(before)) {
      finding.rule = rule->name;
      finding.severity = finding.severity.value_or(rule->severity);
    }
  }
}

/// A fault that a test provokes is also found where its function is analysed for any caller.
void drop_intended(std::vector<Finding>& findings) {
  std::set<std::pair<std::string_view, Span>> intended;
  for (const Finding& finding : findings) {
    if (finding.is_intended)
      intended.emplace(finding.rule, finding.primary.span);
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return intended.contains({finding.rule, finding.primary.span});
  });
}

Outcome analyze_file(python::Project& project, const std::string& path, const Request& request) {
  const python::ParsedFile& file = project.parsed(path);
  if (file.failure)
    return {.skipped = {{path, file.failure->line, file.failure->reason, true}}};
  Outcome outcome;
  for (const Span error : file.tree->errors) {
    outcome.skipped.push_back({path, error.start().line,
                               "the top-level statement around this line cannot be parsed", true});
  }
  const ir::Facts facts = python::evaluate_file(project, all_models(), path);
  apply_rules(facts, outcome.findings);
  drop_intended(outcome.findings);
  for (const ir::Kernel& kernel : facts.kernels)
    outcome.kernels.push_back(summarize(kernel, request.with_bodies));
  for (const Span root : facts.exhausted)
    outcome.skipped.push_back(
        {path, root && root.end > 0 ? root.start().line : 0, "evaluation ran out of steps"});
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
  merge(std::move(outcomes), found.files, report);
  std::erase_if(report.findings, [&](const Finding& finding) {
    return std::ranges::count(request.rules, finding.rule, &rules::Rule::name) == 0;
  });
  return report;
}

} // namespace kernlint::driver
