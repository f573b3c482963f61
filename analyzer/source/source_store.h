// The texts of C++ files, each read once and shared by all threads, so that equal places are equal
// spans whichever translation unit or Python file names them.
#pragma once

#include "analyzer/source/file_system.h"
#include "analyzer/source/source_file.h"

#include <mutex>
#include <optional>

namespace kernlint {

class SourceStore {
public:
  explicit SourceStore(const FileSystem& files) : files_(files) {}
  Result<const SourceFile*> get(const std::string& path);

private:
  struct Entry {
    std::once_flag once;
    std::optional<SourceFile> file;
    Failure failure;
  };
  const FileSystem& files_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

} // namespace kernlint
