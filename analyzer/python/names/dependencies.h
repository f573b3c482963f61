// Which versions of a package a file runs with: by its own header, else by the project's
// environment, else by its lock files and pins. Only metadata is read; nothing runs.
#pragma once

#include "analyzer/python/names/requirements.h"
#include "analyzer/source/files/file_system.h"

#include <map>
#include <mutex>
#include <vector>

namespace kernlint::python {

class Dependencies {
public:
  /// `roots` are the folders of the projects that are checked.
  Dependencies(const FileSystem& files, std::vector<std::string> roots)
      : files_(files), roots_(std::move(roots)) {}

  /// `package` is in lower case, with hyphens. Any thread may ask.
  Dependency find(std::string_view package, const std::string& file);

  /// Set before anything is asked.
  std::vector<std::string> environments;

private:
  Dependency search(std::string_view package, const std::string& folder);
  std::vector<std::string> project_folders(const std::string& folder) const;
  const std::vector<DirectoryEntry>& entries(const std::string& folder);
  Dependency installed_in(const std::string& folder, std::string_view package);
  Dependency in_environment(const std::string& environment, std::string_view package);
  Dependency pinned_in(const std::string& folder, std::string_view package);

  const FileSystem& files_;
  std::vector<std::string> roots_;
  std::mutex mutex_;
  /// By path.
  std::map<std::string, Requirements> requirements_;
  std::map<std::string, Requirements> scripts_;
  std::map<std::string, std::vector<DirectoryEntry>> listings_;
  std::map<std::pair<std::string, std::string>, Dependency> answers_;
};

} // namespace kernlint::python
