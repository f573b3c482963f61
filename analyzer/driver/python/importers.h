// Finds the files that may import a module, by a search of their bytes.
#pragma once

#include "analyzer/source/files/file_system.h"
#include "analyzer/support/cancellation.h"

#include <set>

namespace kernlint::driver {

class ImporterSearch {
public:
  /// Reads each file once, and keeps the lines that may be imports.
  ImporterSearch(const FileSystem& files, const std::set<std::string>& paths, unsigned jobs,
                 Cancellation cancellation);

  /// Those that may import the module at `path`, and hold one of `names` unless that is null.
  std::set<std::string> find(const std::string& path, const std::set<std::string>* names) const;
  /// Those that may bear on files which they do not import: see `Survey::far_reaching`.
  std::set<std::string> far_reaching() const;

private:
  struct File {
    const std::string* path;
    std::string imports;
    bool is_far_reaching = false;
  };
  const FileSystem& files_;
  std::vector<File> all_;
};

} // namespace kernlint::driver
