#include "analyzer/source/file_system.h"

#include "analyzer/source/path.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace kernlint {
namespace {

namespace fs = llvm::sys::fs;

class RealFileSystem final : public FileSystem {
public:
  FileKind kind(const std::string& path) const override {
    switch (fs::get_file_type(path, /*Follow=*/true)) {
    case fs::file_type::regular_file: return FileKind::File;
    case fs::file_type::directory_file:
      return fs::is_symlink_file(path) ? FileKind::LinkToDirectory : FileKind::Directory;
    case fs::file_type::status_error:
    case fs::file_type::file_not_found: return FileKind::Missing;
    default: return FileKind::Special;
    }
  }

  Result<std::string> read(const std::string& path) const override {
    // Volatile, so that it is not mapped: an editor may truncate the file while it is read.
    const auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                                    /*RequiresNullTerminator=*/true,
                                                    /*IsVolatile=*/true);
    if (!buffer)
      return Failure{"it cannot be read: " + buffer.getError().message()};
    return (*buffer)->getBuffer().str();
  }

  Result<std::vector<DirectoryEntry>> list(const std::string& directory) const override {
    std::vector<DirectoryEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(directory, error, /*follow_symlinks=*/false), end;
         !error && entry != end; entry.increment(error)) {
      const bool plain = entry->type() == fs::file_type::regular_file;
      entries.push_back(
          {std::string(file_name(entry->path())), plain ? FileKind::File : kind(entry->path())});
    }
    if (error)
      return Failure{"it cannot be listed: " + error.message()};
    std::sort(entries.begin(), entries.end(),
              [](const auto& left, const auto& right) { return left.name < right.name; });
    return entries;
  }
};

} // namespace

const FileSystem& real_file_system() {
  static const RealFileSystem files;
  return files;
}

FileKind OverlayFileSystem::kind(const std::string& path) const {
  if (files_.contains(path))
    return FileKind::File;
  const auto first = files_.lower_bound(join_path(path, ""));
  if (first != files_.end() && is_within(first->first, path))
    return FileKind::Directory;
  return below_ ? below_->kind(path) : FileKind::Missing;
}

Result<std::string> OverlayFileSystem::read(const std::string& path) const {
  if (const auto file = files_.find(path); file != files_.end())
    return file->second;
  if (below_)
    return below_->read(path);
  return Failure{"it does not exist"};
}

Result<std::vector<DirectoryEntry>> OverlayFileSystem::list(const std::string& directory) const {
  std::map<std::string, FileKind> kinds;
  if (below_ && below_->kind(directory) != FileKind::Missing) {
    auto listed = below_->list(directory);
    if (!listed)
      return listed;
    for (const DirectoryEntry& entry : *listed)
      kinds[entry.name] = entry.kind;
  }
  const std::string prefix = join_path(directory, "");
  for (const auto& [path, text] : files_) {
    if (!path.starts_with(prefix))
      continue;
    const std::size_t slash = path.find('/', prefix.size());
    kinds[path.substr(prefix.size(), slash - prefix.size())] =
        slash == std::string::npos ? FileKind::File : FileKind::Directory;
  }
  std::vector<DirectoryEntry> entries;
  entries.reserve(kinds.size());
  for (const auto& [name, kind] : kinds)
    entries.push_back({name, kind});
  return entries;
}

} // namespace kernlint
