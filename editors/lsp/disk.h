// The real file system, watched. Many editors watch no files, or none in a build folder or above
// their own. So this notes all that the analyses asked, and a thread asks it again now and then.
#pragma once

#include "analyzer/source/files/file_system.h"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <thread>

namespace kernlint::lsp {

/// A hash of the modification time, size, inode and permissions, for polling. 0 if the path is
/// missing. Unlike `FileSystem::stamp`, it also has a value for a file that has just changed.
std::size_t stamp_of(const std::string& path);

class Disk final : public FileSystem {
public:
  /// Its own thread calls `on_change`.
  Disk(const FileSystem& files, std::function<void()> on_change);
  ~Disk() override;

  FileKind kind(const std::string& path) const override;
  Result<std::string> read(const std::string& path) const override;
  Result<std::vector<DirectoryEntry>> list(const std::string& directory) const override;

  /// Whether an answer has changed since the last call. All that was noted is then forgotten.
  bool take_change() { return has_changed_.exchange(false); }
  void forget();
  const FileSystem& unwatched() const { return files_; }

private:
  enum class Aspect : std::uint8_t { Kind, Contents, Entries };
  using Answers = std::map<std::pair<std::string, Aspect>, std::size_t>;

  std::size_t answer(const std::string& path, Aspect aspect) const;
  void note(const std::string& path, Aspect aspect, std::size_t given) const;
  void watch();

  const FileSystem& files_;
  std::function<void()> on_change_;
  mutable std::mutex mutex_;
  mutable Answers answers_;
  std::condition_variable stopping_;
  bool is_stopping_ = false;
  std::atomic<bool> has_changed_ = false;
  std::thread watcher_;
};

} // namespace kernlint::lsp
