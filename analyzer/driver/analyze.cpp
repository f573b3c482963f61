#include "analyzer/driver/analyze.h"

#include "analyzer/driver/cache/cache.h"
#include "analyzer/driver/cpp/analysis.h"
#include "analyzer/driver/editing/revision.h"
#include "analyzer/driver/files/discovery.h"
#include "analyzer/driver/python/analysis.h"
#include "analyzer/driver/python/survey.h"
#include "analyzer/driver/report/merge.h"
#include "analyzer/driver/report/triage.h"
#include "analyzer/source/files/path.h"

#include <algorithm>

namespace kernlint::driver {
namespace {

class Run {
public:
  Run(const FileSystem& files, const Request& request)
      : request_(request), report_{std::make_unique<HashingFileSystem>(files)},
        files_(*report_.file_system) {
    report_.configurations = std::make_unique<Configurations>(files_, request.configuration);
  }

  Report run() && {
    find_files();
    if (request_.editing)
      revision_.emplace(*request_.editing, report_);
    const KernelChecks kernel_checks(report_.files, *report_.configurations, request_.selection);
    Cache cache(request_, *report_.file_system, *report_.project, *report_.configurations,
                kernel_checks.key());
    const Survey surveyed = survey_files(cache);
    std::set<std::string> costly(surveyed.roots.begin(), surveyed.roots.end());
    std::ranges::copy_if(report_.files, std::inserter(costly, costly.end()),
                         [](const auto& path) { return language_of(path) == Language::Cpp; });
    Focus focus(request_.shard, costly);
    Workspace workspace{request_, *report_.project,    *report_.configurations,
                        cache,    report_.files,       others_,
                        focus,    request_.interest(), kernel_checks};
    if (revision_)
      workspace.interest.reused_roots = revision_->reused_roots();
    std::vector<Outcome> outcomes = evaluate(workspace, surveyed);
    if (focus.widen(outcomes))
      outcomes = evaluate(workspace, surveyed);
    if (request_.cancellation.is_requested())
      return std::move(report_);
    if (revision_) {
      revision_->complete(outcomes);
      report_.edited.inputs = cache.files_asked_for();
      report_.edited.inputs.merge(report_.project->sources().paths());
    }
    report_.files.merge(included_);
    merge(outcomes, report_);
    triage(report_, outcomes, surveyed.commented, workspace);
    if (revision_)
      revision_->drop_new_unused_comments(report_.findings);
    // Every shard reports a bad argument or configuration, even for a path that it does not own.
    for (const Outcome& outcome : outcomes)
      failures_.insert(outcome.misconfigured.begin(), outcome.misconfigured.end());
    report_.skipped.insert(report_.skipped.end(), failures_.begin(), failures_.end());
    std::ranges::sort(report_.skipped);
    return std::move(report_);
  }

private:
  /// A draft evaluates its own file at most.
  Survey survey_files(const Cache& cache) const {
    const std::vector<std::string> own(report_.files.begin(), report_.files.end());
    if (revision_ && revision_->knows_file())
      return {.roots =
                  request_.editing->earlier->edited.is_evaluated ? own : std::vector<std::string>(),
              .commented = report_.files,
              .files = own};
    Survey surveyed = survey(files_, *report_.project,
                             {report_.files, others_, outside_names_,
                              request_.editing ? &request_.editing->open : nullptr},
                             cache, request_.jobs, request_.cancellation);
    if (request_.is_draft())
      std::erase_if(surveyed.roots,
                    [&](const auto& path) { return !report_.files.contains(path); });
    return surveyed;
  }

  std::vector<Outcome> evaluate(const Workspace& workspace, const Survey& surveyed) {
    std::vector<Outcome> outcomes = analyze_python(workspace, surveyed);
    if (request_.is_draft())
      return outcomes;
    std::vector<ir::Demand> demands;
    for (const Outcome& outcome : outcomes) {
      if (!request_.editing || request_.editing->depth == Editing::Depth::Whole)
        std::ranges::copy(outcome.demands, std::back_inserter(demands));
    }
    CppResults cpp = analyze_cpp(workspace, surveyed, std::move(demands));
    std::ranges::move(cpp.outcomes, std::back_inserter(outcomes));
    included_ = std::move(cpp.included);
    return outcomes;
  }

  bool is_excluded(const std::string& path, bool is_folder) const {
    return request_.excluded.ignores(path, is_folder) ||
           report_.configurations->of_file(path).excluded.ignores(path, is_folder);
  }

  bool is_forced_out(std::string path) const {
    bool is_folder = files_.kind(path) == FileKind::Directory;
    for (; request_.force_exclude && path != "/"; path = parent_path(path), is_folder = true) {
      if (is_excluded(path, is_folder))
        return true;
    }
    return false;
  }

  /// Whether the configuration cannot be used. If so, this also records the failure.
  bool is_broken(const Configuration& configuration) {
    if (const auto& failure = configuration.failure)
      failures_.insert({configuration.path, failure->line, failure->reason, true});
    return configuration.failure.has_value();
  }

  python::ProjectRoot root_of(const std::string& path) const {
    python::ProjectRoot root = python::find_project_root(files_, path);
    const bool is_declared =
        root.is_marked && files_.kind(join_path(root.folder, "__init__.py")) != FileKind::File;
    if (is_declared || !request_.editing)
      return root;
    std::string nearest;
    for (const std::string& folder : request_.editing->folders) {
      if (is_within(root.folder, folder) && folder.size() > nearest.size())
        nearest = folder;
    }
    return nearest.empty() ? root : python::ProjectRoot{nearest, true};
  }

  /// The files that may launch the kernels of those that are checked.
  void find_others(const std::vector<std::string>& to_search, const std::set<std::string>& roots,
                   Excludes excludes) {
    Discovery found = discover(files_, to_search, excludes);
    others_ = std::move(found.files);
    left_out_.merge(found.left_out);
    if (!request_.editing)
      return;
    for (const std::string& path : request_.editing->open) {
      if (std::ranges::any_of(roots, [&](const auto& root) { return is_within(path, root); }) &&
          !is_forced_out(path))
        others_.insert(path);
    }
  }

  /// See `SearchSpace::outside_names`.
  std::optional<std::set<std::string>>
  outside_names_of(const std::set<std::string>& roots,
                   const std::vector<std::string>& walked) const {
    // No import names a folder `src`.
    if (request_.editing || !failures_.empty() || left_out_.contains("src"))
      return std::nullopt;
    std::set<std::string> names = left_out_;
    for (const std::string& root : roots) {
      if (!llvm::is_contained(walked, root))
        return std::nullopt;
      if (files_.kind(join_path(root, "__init__.py")) == FileKind::File)
        names.insert("from ..");
    }
    return names;
  }

  void find_files() {
    Configurations& configurations = *report_.configurations;
    const auto excludes = [&](const std::string& path, bool is_folder) {
      return is_excluded(path, is_folder);
    };
    std::vector<std::string> paths = request_.paths;
    std::erase_if(paths, [&](const std::string& path) { return is_forced_out(path); });
    Discovery found = discover(files_, paths, excludes);
    failures_.merge(found.skipped);
    report_.files = std::move(found.files);
    left_out_ = std::move(found.left_out);
    std::erase_if(report_.files,
                  [&](const std::string& path) { return is_broken(configurations.of_file(path)); });

    std::set<std::string> roots;
    // A project's folder is searched for importers, unless it is being checked as a whole.
    std::vector<std::string> to_search;
    for (const std::string& path : paths) {
      is_broken(configurations.of_folder(path));
      const python::ProjectRoot root = root_of(path);
      if (files_.kind(path) != FileKind::Missing && roots.insert(root.folder).second &&
          root.is_marked && std::ranges::count(paths, root.folder) == 0)
        to_search.push_back(root.folder);
    }
    if (!request_.is_draft())
      find_others(to_search, roots, excludes);
    llvm::append_range(to_search, paths);
    outside_names_ = outside_names_of(roots, to_search);
    report_.project = std::make_unique<python::Project>(
        files_, std::vector(roots.begin(), roots.end()),
        [&configurations](const std::string& folder) -> const python::Settings& {
          return configurations.of_folder(folder).python;
        },
        request_.editing ? &request_.editing->memory->parsed : nullptr);
    report_.project->dependencies().environments = request_.environments;
    report_.project->given_targets = request_.targets;
  }

  const Request& request_;
  Report report_;
  const FileSystem& files_;
  std::set<std::string> others_;
  /// See `CppResults::included`.
  std::set<std::string> included_;
  std::set<std::string> left_out_;
  std::optional<std::set<std::string>> outside_names_;
  std::set<Skipped> failures_;
  std::optional<Revision> revision_;
};

} // namespace

ir::Interest Request::interest() const {
  ir::Interest interest;
  interest.lists_parameters = with_proofs || with_bodies || with_evaluations || editing;
  interest.lists_locals = with_bodies;
  interest.lists_entries = with_evaluations;
  interest.lists_proofs = with_proofs;
  interest.watched = editing ? &editing->open : nullptr;
  interest.cancellation = cancellation;
  return interest;
}

std::size_t Report::kernels_skipped() const {
  return std::ranges::count_if(kernels,
                               [](const Kernel& kernel) { return !kernel.skipped.empty(); });
}

std::size_t Report::kernels_partial() const {
  return std::ranges::count(kernels, true, &Kernel::is_partial);
}

Report analyze(const FileSystem& files, const Request& request) {
  return Run(files, request).run();
}

} // namespace kernlint::driver
