// The texts of files, each read once and shared by all threads, so that equal places are equal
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
  Result<const SourceFile*> get(const std::string& path, Format format = Format::Cpp);

private:
  struct Entry {
    std::once_flag once;
    std::optional<SourceFile> file;
    Failure failure;
  };
  const FileSystem& files_;
  std::mutex mutex_;
  std::map<std::pair<std::string, Format>, Entry> entries_;
};

Result<SourceFile> decode_source(const std::string& path, std::string_view bytes, Format format);
/// For a file that is taken as Python: `Python` or `Notebook`.
Format python_format(std::string_view path);

} // namespace kernlint
