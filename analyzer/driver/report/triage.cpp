#include "analyzer/driver/report/triage.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/driver/report/suppressions.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/sorting.h"
#include "rules/all.h"

namespace kernlint::driver {
namespace {

using Comments = std::map<const SourceFile*, std::vector<Suppression>>;

std::vector<Suppression>& comments_in(const SourceFile& file, Comments& comments) {
  const auto [entry, is_new] = comments.try_emplace(&file);
  if (is_new)
    entry->second = find_suppressions(file);
  return entry->second;
}

bool may_be_of_use(const Suppression& comment, const std::vector<Outcome>& outcomes) {
  return comment.name.written().starts_with("kernlint") ||
         std::ranges::any_of(outcomes, [&](const Outcome& outcome) {
           return std::ranges::any_of(outcome.coverage.inactive,
                                      [&](Span part) { return part.contains(comment.name); }) ||
                  std::ranges::any_of(outcome.findings,
                                      [&](const Finding& one) { return suppresses(comment, one); });
         });
}

void judge_comments(const SourceFile& file, Comments& comments,
                    const std::vector<Outcome>& outcomes, const KernelChecks& checks,
                    Report& report) {
  const bool is_whole = std::ranges::count(report.skipped, file.path(), &Skipped::path) == 0;
  ir::Facts facts;
  for (Suppression& comment : comments_in(file, comments)) {
    // What a rule would have found is not known if it did not run.
    const bool may_be_for_other_rule =
        std::ranges::any_of(rules::all_rules(), [&](const rules::Rule* rule) {
          return checks.leaves_out(*rule) && covers(comment.name.written(), *rule);
        });
    comment.is_unused = is_whole && comment.mistake.empty() && !may_be_for_other_rule &&
                        !may_be_of_use(comment, outcomes);
    facts.sites.push_back({.cases = {comment}, .is_certain = true});
  }
  apply_rules(facts, report.findings);
}

void keep_owned(Report& report, const Focus& focus) {
  std::erase_if(report.findings,
                [&](const Finding& one) { return !focus.owns(one.primary.span.file->path()); });
  std::erase_if(report.kernels,
                [&](const Kernel& one) { return !focus.owns(one.definition.file->path()); });
  std::erase_if(report.skipped, [&](const Skipped& one) { return !focus.owns(one.path); });
  std::erase_if(report.assumptions,
                [&](const AppliedAssumption& one) { return !focus.owns(one.place.file->path()); });
  std::erase_if(report.files, [&](const std::string& path) { return !focus.owns(path); });
}

void apply_configured_baselines(Report& report) {
  // A finding may lie in a file that is not checked, if one of its labels lies in one that is.
  std::set<std::string> paths = report.files;
  for (const Finding& finding : report.findings)
    paths.insert(finding.primary.span.file->path());
  std::map<std::string, std::set<const Configuration*>> by_baseline;
  for (const std::string& path : paths) {
    if (const Configuration& own = report.configurations->of_file(path); !own.baseline.empty())
      by_baseline[own.baseline].insert(&own);
  }
  for (const auto& entry : by_baseline) {
    const std::string& path = entry.first;
    const auto applies = [&](const Finding& finding) {
      return report.configurations->of_file(finding.primary.span.file->path()).baseline == path;
    };
    const Result<Baseline> baseline = Baseline::read(*report.file_system, path);
    if (baseline) {
      report.baselined += baseline->filter(report.findings, applies);
      continue;
    }
    // Every configuration that names it fails, so that the fixer changes none of their files.
    for (const Configuration* configuration : entry.second)
      report.skipped.push_back({configuration->path, configuration->baseline_line,
                                concat("the baseline `", relative_path(path, configuration->folder),
                                       "` cannot be used: ", baseline.failure().reason),
                                true});
  }
}

} // namespace

void triage(Report& report, const std::vector<Outcome>& outcomes,
            const std::set<std::string>& commented, const Workspace& workspace) {
  const Request& request = workspace.request;
  Comments comments;
  for (const std::string& path : commented) {
    if (const auto file = report.project->sources().get(path, format_of(path)))
      judge_comments(**file, comments, outcomes, workspace.kernel_checks, report);
  }
  stable_sort_by(report.findings, [](const Finding& finding) { return finding.primary.span; });
  add_fingerprints(report.findings, request.directory);
  for (Finding& finding : report.findings) {
    const SourceFile& file = *finding.primary.span.file;
    const bool is_suppressed = std::ranges::any_of(
        comments_in(file, comments), [&](const auto& one) { return suppresses(one, finding); });
    finding.severity =
        is_suppressed
            ? std::nullopt
            : report.configurations->of_file(file.path()).severity_of(finding, request.selection);
  }
  std::erase_if(report.findings, [](const Finding& finding) { return !finding.severity; });
  keep_owned(report, workspace.focus);
  if (request.baseline)
    report.baselined = request.baseline->filter(report.findings);
  else if (request.uses_configured_baselines)
    apply_configured_baselines(report);
}

} // namespace kernlint::driver
