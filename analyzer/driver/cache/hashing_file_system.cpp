#include "analyzer/driver/cache/hashing_file_system.h"

#include <llvm/Support/xxhash.h>

namespace kernlint::driver {

Result<std::string> HashingFileSystem::read(const std::string& path) const {
  Result<std::string> bytes = below_.read(path);
  const std::uint64_t now = bytes ? llvm::xxh3_64bits(*bytes) : 0;
  bytes_read_ += bytes ? bytes->size() : 0;
  const std::lock_guard lock(mutex_);
  if (hashes_.try_emplace(path, now).first->second != now)
    is_steady_ = false;
  return bytes;
}

Result<std::vector<DirectoryEntry>> HashingFileSystem::list(const std::string& directory) const {
  return listings_.get(directory, [&] { return below_.list(directory); });
}

std::uint64_t HashingFileSystem::hash(const std::string& path) const {
  std::unique_lock lock(mutex_);
  if (!hashes_.contains(path)) {
    lock.unlock();
    // Reading a named pipe might never end.
    if (kind(path) == FileKind::Special)
      return 0;
    std::ignore = read(path);
    lock.lock();
  }
  return hashes_.at(path);
}

std::set<std::string> HashingFileSystem::paths_read() const {
  const std::lock_guard lock(mutex_);
  std::set<std::string> paths;
  for (const auto& [path, hash] : hashes_)
    paths.insert(path);
  return paths;
}

} // namespace kernlint::driver
