// A `.kernlint.yaml`, or the table `[tool.kernlint]` of a `pyproject.toml`. The nearest one above a
// file applies to it, and no other.
#pragma once

#include "analyzer/driver/configuration/selection.h"
#include "analyzer/driver/configuration/verification.h"
#include "analyzer/driver/files/ignore_rules.h"
#include "analyzer/python/names/settings.h"
#include "analyzer/source/files/file_system.h"

#include <mutex>

namespace kernlint::driver {

/// All paths in it are absolute.
struct Configuration {
  struct Override {
    IgnoreRules files;
    Selection selection;
  };
  struct Cpp {
    /// A compilation database or its folder, and the line that names it.
    std::string database;
    std::uint32_t database_line = 0;
    std::vector<std::string> flags;
    /// From a qualified name to the framework's name that it stands for.
    std::map<std::string, std::string> aliases;
  };

  /// Empty for the defaults.
  std::string path;
  /// What the paths that it holds were relative to.
  std::string folder;
  std::string text;
  /// Why it cannot be used. The rest then holds the defaults.
  std::optional<Failure> failure;

  Selection selection;
  std::vector<Override> overrides;
  IgnoreRules excluded;
  /// The path of its baseline, if it names one, and the line that does.
  std::string baseline;
  std::uint32_t baseline_line = 0;
  python::Settings python;
  Cpp cpp;
  /// By the name of the kernel.
  std::map<std::string, Verification> verify;
  /// See `Finding::unless`.
  std::set<ProjectFact> project_facts;

  bool enables(const rules::Rule& rule, const std::string& file,
               const Selection& command_line) const;
  /// The severity with which a finding is shown, if it is shown.
  std::optional<Severity> severity_of(const Finding& finding, const Selection& command_line) const;
};

/// Nothing for a `pyproject.toml` that has no such table.
std::optional<Configuration>
read_any_configuration(const FileSystem& files, const std::string& path, const std::string& folder);
/// The same for a file that the user has named: there, a missing table is a failure.
Configuration read_configuration(const FileSystem& files, const std::string& path,
                                 const std::string& folder);

/// Shared by all threads.
class Configurations {
public:
  /// `fixed` applies everywhere, if it is given.
  Configurations(const FileSystem& files, std::optional<Configuration> fixed)
      : files_(files), fixed_(std::move(fixed)) {}

  const Configuration& of_folder(const std::string& folder);
  const Configuration& of_file(const std::string& path);

private:
  const FileSystem& files_;
  std::optional<Configuration> fixed_;
  std::recursive_mutex mutex_;
  std::map<std::string, std::shared_ptr<const Configuration>> by_folder_;
};

} // namespace kernlint::driver
