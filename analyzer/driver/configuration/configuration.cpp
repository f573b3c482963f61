#include "analyzer/driver/configuration/configuration.h"

#include "analyzer/source/files/path.h"
#include "rules/all.h"

namespace kernlint::driver {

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
  const std::string path = join_path(folder, ".kernlint.yaml");
  const std::string misnamed = join_path(folder, ".kernlint.yml");
  if (const FileKind kind = files_.kind(path); kind == FileKind::Special) {
    found = std::make_shared<Configuration>(
        Configuration{.path = path, .failure = Failure{"it is neither a file nor a folder"}});
  } else if (kind != FileKind::Missing) {
    found = std::make_shared<Configuration>(read_configuration(files_, path, folder));
  } else if (files_.kind(misnamed) != FileKind::Missing) {
    found = std::make_shared<Configuration>(
        Configuration{.path = misnamed, .failure = Failure{"rename it to `.kernlint.yaml`"}});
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
