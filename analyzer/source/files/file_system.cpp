#include "analyzer/source/files/file_system.h"

#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <ctime>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kernlint {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

Failure cannot_read() { return {"it cannot be read: " + llvm::errnoAsErrorCode().message()}; }

/// It is not mapped, since an editor may truncate it meanwhile. A pipe tells no size.
Result<std::string> read_whole(int file) {
  struct stat status{};
  if (fstat(file, &status) != 0)
    return cannot_read();
  std::string bytes;
  std::size_t filled = 0;
  for (auto expected = static_cast<std::size_t>(status.st_size); expected <= max_file_bytes;
       expected = std::max(expected, filled)) {
    if (filled == bytes.size())
      bytes.resize(std::clamp(2 * filled, expected + 1, max_file_bytes + 1));
    const ssize_t count = read(file, &bytes[filled], bytes.size() - filled);
    if (count < 0 && errno != EINTR)
      return cannot_read();
    if (count == 0) {
      bytes.resize(filled);
      return bytes;
    }
    filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return too_large(max_file_bytes);
}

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
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0)
      return cannot_read();
    const auto closer = llvm::make_scope_exit([file] { close(file); });
    return read_whole(file);
  }

  Result<std::vector<DirectoryEntry>> list(const std::string& directory) const override {
    std::vector<DirectoryEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(directory, error, /*follow_symlinks=*/false), end;
         !error && entry != end; entry.increment(error)) {
      entries.push_back({std::string(file_name(entry->path())),
                         entry->type() == fs::file_type::regular_file     ? FileKind::File
                         : entry->type() == fs::file_type::directory_file ? FileKind::Directory
                                                                          : kind(entry->path())});
    }
    if (error)
      return Failure{"it cannot be listed: " + error.message()};
    std::sort(entries.begin(), entries.end(),
              [](const auto& left, const auto& right) { return left.name < right.name; });
    return entries;
  }

  /// No program can set a file's change time back, as it can its modification time.
  std::optional<std::uint64_t> stamp(const std::string& path) const override {
    // A file that has just changed may change again within one tick of its disk's clock.
    constexpr std::time_t seconds_to_settle = 2;
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 ||
        std::time(nullptr) - status.st_ctime <= seconds_to_settle)
      return std::nullopt;
    return llvm::xxh3_64bits(
        concat(status.st_ino, ' ', status.st_size, ' ', status.st_mtime, ' ', status.st_ctime));
  }
};

} // namespace

Failure too_large(std::size_t limit) {
  return {concat("it is larger than the limit of ", limit >> 20U, " MiB")};
}

std::string resolve_links(const std::string& path) {
  llvm::SmallString<256> resolved;
  if (!fs::real_path(path, resolved))
    return std::string(resolved);
  return path == "/" ? path : join_path(resolve_links(parent_path(path)), file_name(path));
}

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
  if (below_ && files_.empty())
    return below_->list(directory);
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
