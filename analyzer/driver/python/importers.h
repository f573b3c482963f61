// Finds the files that may import a module, by a search of their import lines.
#pragma once

#include "analyzer/source/files/file_system.h"
#include "analyzer/support/cancellation.h"

#include <set>

namespace kernlint::driver {

class Cache;

class ImporterSearch {
public:
  /// Reads each file that has changed since `cache` got its import lines.
  ImporterSearch(const FileSystem& files, const std::set<std::string>& paths, const Cache& cache,
                 unsigned jobs, Cancellation cancellation);

  /// Those that may import the module at `path`, and hold one of `names` unless that is null.
  std::set<std::string> find(const std::string& path, const std::set<std::string>* names) const;
  /// Those that may bear on files which they do not import: see `Survey::far_reaching`.
  std::set<std::string> far_reaching() const;

  struct File {
    std::string path;
    /// See `FileSystem::stamp`.
    std::optional<std::uint64_t> stamp;
    std::string imports;
    bool is_far_reaching = false;
  };

private:
  const FileSystem& files_;
  /// Sorted by path.
  std::vector<File> all_;
};

} // namespace kernlint::driver
