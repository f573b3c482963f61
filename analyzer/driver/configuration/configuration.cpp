#include "analyzer/driver/configuration/configuration.h"

#include "analyzer/source/files/path.h"
#include "rules/all.h"

namespace kernlint::driver {
namespace {

std::optional<Configuration> configuration_in(const FileSystem& files, const std::string& folder) {
  const std::string path = join_path(folder, ".kernlint.yaml");
  const FileKind kind = files.kind(path);
  if (kind == FileKind::Special)
    return Configuration{.path = path, .failure = Failure{"it is neither a file nor a folder"}};
  if (kind != FileKind::Missing)
    return read_configuration(files, path, folder);
  if (const std::string misnamed = join_path(folder, ".kernlint.yml");
      files.kind(misnamed) != FileKind::Missing)
    return Configuration{.path = misnamed, .failure = Failure{"rename it to `.kernlint.yaml`"}};
  const std::string pyproject = join_path(folder, "pyproject.toml");
  return files.kind(pyproject) == FileKind::File ? read_any_configuration(files, pyproject, folder)
                                                 : std::nullopt;
}

} // namespace

Configuration read_configuration(const FileSystem& files, const std::string& path,
                                 const std::string& folder) {
  return read_any_configuration(files, path, folder)
      .value_or(
          Configuration{.path = path, .failure = Failure{"it has no table `[tool.kernlint]`"}});
}

bool Configuration::enables(const rules::Rule& rule, const std::string& file,
                            const Selection& command_line) const {
  std::optional<bool> here;
  for (const Override& each : overrides) {
    if (const auto is_on = each.selection.enables(rule); is_on && each.files.covers(file, false))
      here = is_on;
  }
  // The command line wins, but does not undo what is turned off for some files.
  const bool by_file = here.value_or(selection.enables(rule).value_or(rule.group.empty()));
  return here.value_or(true) && command_line.enables(rule).value_or(by_file);
}

std::optional<Severity> Configuration::severity_of(const Finding& finding,
                                                   const Selection& command_line) const {
  const rules::Rule& rule = *rules::find_rule(finding.rule);
  const std::string& file = finding.primary.span.file->path();
  if (!enables(rule, file, command_line) ||
      std::ranges::any_of(finding.unless,
                          [&](const auto& one) { return project_facts.contains(one); }))
    return std::nullopt;
  Severity severity = selection.severity_of(rule).value_or(*finding.severity);
  for (const Override& each : overrides) {
    if (each.files.covers(file, false))
      severity = each.selection.severity_of(rule).value_or(severity);
  }
  return severity;
}

const Configuration& Configurations::of_folder(const std::string& folder) {
  if (fixed_)
    return *fixed_;
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const Configuration>& found = by_folder_[folder];
  if (found)
    return *found;
  if (std::optional<Configuration> own = configuration_in(files_, folder)) {
    found = std::make_shared<Configuration>(std::move(*own));
  } else if (folder == "/") {
    found = std::make_shared<Configuration>();
  } else {
    of_folder(parent_path(folder));
    found = by_folder_[parent_path(folder)];
  }
  return *found;
}

const Configuration& Configurations::of_file(const std::string& path) {
  return of_folder(parent_path(path));
}

} // namespace kernlint::driver
