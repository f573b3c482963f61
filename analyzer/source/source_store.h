// The texts of files, each read once and shared by all threads, so that equal places are equal
// spans whichever translation unit or Python file names them.
#pragma once

#include "analyzer/source/files/file_system.h"
#include "analyzer/source/source_file.h"
#include "analyzer/support/latest_by_path.h"

#include <mutex>
#include <set>

namespace kernlint {

class SourceStore {
public:
  /// `cache` keeps files from one analysis for the next, and may be null. A file whose text has not
  /// changed is the same object in both.
  explicit SourceStore(const FileSystem& files, LatestByPath<SourceFile>* cache = nullptr)
      : files_(files), cache_(cache) {}
  Result<const SourceFile*> get(const std::string& path, Format format = Format::Cpp);
  /// Of the files that were asked for.
  std::set<std::string> paths();

private:
  struct Entry {
    std::once_flag once;
    std::shared_ptr<const SourceFile> file;
    Failure failure;
  };
  std::shared_ptr<const SourceFile> share(SourceFile file);

  const FileSystem& files_;
  LatestByPath<SourceFile>* cache_;
  std::mutex mutex_;
  std::map<std::pair<std::string, Format>, Entry> entries_;
};

Result<SourceFile> decode_source(const std::string& path, std::string_view bytes, Format format);
/// For a file that is taken as Python: `Python` or `Notebook`.
Format python_format(std::string_view path);

} // namespace kernlint
