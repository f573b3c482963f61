// The files are polled. That needs no watch for each folder, and works on network disks too.
#include "cli/watch.h"

#include "editors/lsp/disk.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <mutex>
#include <thread>

namespace kernlint::cli {
namespace {

constexpr std::chrono::milliseconds poll_interval(250);
constexpr std::string_view clear_screen = "\x1b[2J\x1b[H";

/// Without the swap files and backups that editors make.
std::vector<std::string> names_in(const Result<std::vector<DirectoryEntry>>& entries) {
  std::vector<std::string> names;
  for (const DirectoryEntry& entry : entries ? *entries : std::vector<DirectoryEntry>()) {
    if (!entry.name.starts_with('.') && !entry.name.ends_with('~'))
      names.push_back(entry.name);
  }
  return names;
}

/// The disk, with a record of each answer that it gave. A stamp is taken before the contents, so a
/// change during the check is noticed too.
class WatchedDisk final : public FileSystem {
public:
  FileKind kind(const std::string& path) const override {
    const FileKind found = disk_.kind(path);
    const std::lock_guard lock(mutex_);
    kinds_.try_emplace(path, found);
    return found;
  }

  Result<std::string> read(const std::string& path) const override {
    const std::size_t stamp = lsp::stamp_of(path);
    Result<std::string> bytes = disk_.read(path);
    const std::lock_guard lock(mutex_);
    files_.try_emplace(path, stamp);
    return bytes;
  }

  Result<std::vector<DirectoryEntry>> list(const std::string& path) const override {
    const std::size_t stamp = lsp::stamp_of(path);
    Result<std::vector<DirectoryEntry>> entries = disk_.list(path);
    const std::lock_guard lock(mutex_);
    folders_.try_emplace(path, Folder{stamp, names_in(entries)});
    return entries;
  }

  bool has_changed() const {
    const auto is_other_kind = [&](const auto& seen) {
      return disk_.kind(seen.first) != seen.second;
    };
    const auto is_saved = [](const auto& seen) { return lsp::stamp_of(seen.first) != seen.second; };
    const auto has_other_names = [&](const auto& seen) {
      const auto& [path, folder] = seen;
      return lsp::stamp_of(path) != folder.stamp && names_in(disk_.list(path)) != folder.names;
    };
    return std::ranges::any_of(files_, is_saved) || std::ranges::any_of(kinds_, is_other_kind) ||
           std::ranges::any_of(folders_, has_other_names);
  }

private:
  struct Folder {
    std::size_t stamp;
    std::vector<std::string> names;
  };

  const FileSystem& disk_ = real_file_system();
  mutable std::mutex mutex_;
  mutable std::map<std::string, FileKind> kinds_;
  mutable std::map<std::string, std::size_t> files_;
  mutable std::map<std::string, Folder> folders_;
};

} // namespace

Status watch(llvm::function_ref<Result<Status>(const FileSystem&)> check) {
  for (bool is_first = true;; is_first = false) {
    if (!is_first && llvm::sys::Process::StandardErrIsDisplayed())
      llvm::errs() << clear_screen;
    const WatchedDisk disk;
    if (const Result<Status> status = check(disk); !status) {
      fail(status.failure().reason);
      if (is_first)
        return Status::Failure;
    }
    llvm::errs() << "Watching for changes. Press Ctrl-C to stop.\n";
    do
      std::this_thread::sleep_for(poll_interval);
    while (!disk.has_changed());
  }
}

} // namespace kernlint::cli
