// All that the analysis reads goes through this interface, so that tests and editors can supply
// files that are not on disk. Paths are absolute, with forward slashes and no `.` or `..`.
#pragma once

#include "analyzer/support/result.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

enum class FileKind : std::uint8_t { Missing, File, Directory, LinkToDirectory, Special };

struct DirectoryEntry {
  std::string name;
  FileKind kind;
};

class FileSystem {
public:
  virtual ~FileSystem() = default;
  virtual FileKind kind(const std::string& path) const = 0;
  virtual Result<std::string> read(const std::string& path) const = 0;
  /// Sorted by name.
  virtual Result<std::vector<DirectoryEntry>> list(const std::string& directory) const = 0;
  /// A number that changes whenever the file does, and is found without reading it. None if there
  /// is no such number.
  virtual std::optional<std::uint64_t> stamp(const std::string& /*path*/) const {
    return std::nullopt;
  }
};

const FileSystem& real_file_system();

/// With the symbolic links of the disk resolved, as far as the path exists.
std::string resolve_links(const std::string& path);

/// Of a file with more than `limit` bytes.
Failure too_large(std::size_t limit);

/// Files held in memory, over those of `below` if there is one.
class OverlayFileSystem final : public FileSystem {
public:
  explicit OverlayFileSystem(const FileSystem* below = nullptr) : below_(below) {}
  void add(const std::string& path, std::string text) { files_[path] = std::move(text); }

  FileKind kind(const std::string& path) const override;
  Result<std::string> read(const std::string& path) const override;
  Result<std::vector<DirectoryEntry>> list(const std::string& directory) const override;
  std::optional<std::uint64_t> stamp(const std::string& path) const override {
    return below_ && !files_.contains(path) ? below_->stamp(path) : std::nullopt;
  }

private:
  const FileSystem* below_;
  std::map<std::string, std::string> files_;
};

} // namespace kernlint
