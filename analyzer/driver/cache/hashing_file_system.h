#pragma once

#include "analyzer/source/files/file_system.h"
#include "analyzer/support/memo.h"

#include <atomic>
#include <mutex>
#include <set>
#include <unordered_map>

namespace kernlint::driver {

/// Keeps a hash of each file as it was first read, and notices a file that changes during a run.
class HashingFileSystem final : public FileSystem {
public:
  explicit HashingFileSystem(const FileSystem& below) : below_(below) {}

  FileKind kind(const std::string& path) const override { return below_.kind(path); }
  Result<std::string> read(const std::string& path) const override;
  /// Each folder is listed once.
  Result<std::vector<DirectoryEntry>> list(const std::string& directory) const override;
  std::optional<std::uint64_t> stamp(const std::string& path) const override {
    return below_.stamp(path);
  }

  /// 0 for a file that cannot be read.
  std::uint64_t hash(const std::string& path) const;
  std::set<std::string> paths_read() const;
  /// Of all reads together.
  std::size_t bytes_read() const { return bytes_read_; }
  /// False once two reads of one file have given different contents.
  bool is_steady() const { return is_steady_; }

private:
  const FileSystem& below_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::string, std::uint64_t> hashes_;
  mutable Memo<std::string, Result<std::vector<DirectoryEntry>>> listings_;
  mutable std::atomic<bool> is_steady_ = true;
  mutable std::atomic<std::size_t> bytes_read_ = 0;
};

} // namespace kernlint::driver
