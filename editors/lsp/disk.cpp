#include "editors/lsp/disk.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/Support/FileSystem.h>

#include <algorithm>

namespace kernlint::lsp {
namespace {

namespace fs = llvm::sys::fs;
using Clock = std::chrono::steady_clock;

constexpr auto least_pause = std::chrono::seconds(1);
/// In a large project it pauses this many times as long as it works.
constexpr int pause_factor = 100;

/// Editors and programs write swap files and logs all the time.
bool matters(const DirectoryEntry& entry) {
  if (entry.kind == FileKind::Directory || entry.kind == FileKind::LinkToDirectory)
    return entry.name != "__pycache__";
  return !entry.name.starts_with(".#") &&
         (driver::language_of(entry.name) != driver::Language::Other ||
          entry.name == ".gitignore" ||
          is_one_of(extension(entry.name), ".txt .in .lock .toml .cfg .yml .yaml"));
}

std::size_t digest(const Result<std::vector<DirectoryEntry>>& entries) {
  llvm::hash_code hash = 0;
  if (!entries)
    return hash;
  for (const DirectoryEntry& entry : *entries)
    hash = matters(entry) ? llvm::hash_combine(hash, entry.name, entry.kind) : hash;
  return hash;
}

} // namespace

std::size_t stamp_of(const std::string& path) {
  fs::file_status status;
  if (fs::status(path, status))
    return 0;
  return llvm::hash_combine(status.getLastModificationTime().time_since_epoch().count(),
                            status.getSize(), status.getUniqueID().getFile(), status.permissions());
}

Disk::Disk(const FileSystem& files, std::function<void()> on_change)
    : files_(files), on_change_(std::move(on_change)), watcher_([this] { watch(); }) {}

Disk::~Disk() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  stopping_.notify_one();
  watcher_.join();
}

FileKind Disk::kind(const std::string& path) const {
  const FileKind found = files_.kind(path);
  note(path, Aspect::Kind, static_cast<std::size_t>(found));
  return found;
}

Result<std::string> Disk::read(const std::string& path) const {
  note(path, Aspect::Contents, stamp_of(path));
  return files_.read(path);
}

Result<std::vector<DirectoryEntry>> Disk::list(const std::string& directory) const {
  Result<std::vector<DirectoryEntry>> entries = files_.list(directory);
  note(directory, Aspect::Entries, digest(entries));
  return entries;
}

std::size_t Disk::answer(const std::string& path, Aspect aspect) const {
  if (aspect == Aspect::Kind)
    return static_cast<std::size_t>(files_.kind(path));
  return aspect == Aspect::Contents ? stamp_of(path) : digest(files_.list(path));
}

/// The oldest answer stays, since some document may still rest on it.
void Disk::note(const std::string& path, Aspect aspect, std::size_t given) const {
  const std::lock_guard lock(mutex_);
  answers_.try_emplace({path, aspect}, given);
}

void Disk::forget() {
  const std::lock_guard lock(mutex_);
  answers_.clear();
}

void Disk::watch() {
  std::unique_lock lock(mutex_);
  for (Clock::duration pause = least_pause;
       !stopping_.wait_for(lock, pause, [&] { return is_stopping_; });) {
    const Answers answers = answers_;
    lock.unlock();
    const Clock::time_point start = Clock::now();
    const bool differs = std::ranges::any_of(answers, [&](const auto& entry) {
      return answer(entry.first.first, entry.first.second) != entry.second;
    });
    pause = std::max<Clock::duration>(least_pause, (Clock::now() - start) * pause_factor);
    lock.lock();
    if (differs) {
      answers_.clear();
      has_changed_ = true;
      on_change_();
    }
  }
}

} // namespace kernlint::lsp
