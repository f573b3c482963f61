#include "cli/cache_folder.h"

#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/files/write_file.h"
#include "cli/commands.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <filesystem>

namespace kernlint::cli {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::string_view folder_prefix = "kernlint-cache-";
/// By `CacheKind`.
constexpr std::array<std::string_view, 4> cache_names{"results", "precompiled-headers",
                                                      "rule-pages", "verify"};
/// Backup programs pass over a folder that has this file with this first line.
constexpr std::string_view tag_name = "CACHEDIR.TAG";
constexpr std::string_view tag = "Signature: 8a477f597d28d172789f06886806bc55\n"
                                 "# kernlint made this folder, and `kernlint clean` removes it.\n";

/// Empty if the user has no home.
std::string parent_folder() {
  llvm::SmallString<128> folder(llvm::sys::Process::GetEnv("KERNLINT_CACHE_DIR").value_or(""));
  if (folder.empty() && llvm::sys::path::cache_directory(folder))
    llvm::sys::path::append(folder, "kernlint");
  return folder.empty() || fs::make_absolute(folder) ? "" : std::string(folder);
}

/// A link to a tagged folder is not tagged.
bool is_tagged(const std::string& folder) {
  const FileSystem& disk = real_file_system();
  const std::string path = join_path(folder, tag_name);
  if (disk.kind(folder) != FileKind::Directory || disk.kind(path) != FileKind::File)
    return false;
  const Result<std::string> text = disk.read(path);
  return text && *text == tag;
}

/// A new folder is empty, but for the tag that another run may be writing. A run that outlives a
/// `clean` makes the folder again, with caches and no tag.
bool holds_only_caches(const std::string& folder) {
  const FileSystem& disk = real_file_system();
  const auto entries = disk.list(folder);
  return disk.kind(folder) == FileKind::Directory && entries &&
         std::ranges::all_of(*entries, [](const DirectoryEntry& entry) {
           return llvm::is_contained(cache_names, entry.name) || entry.name == tag_name ||
                  entry.name.starts_with(temporary_prefix);
         });
}

} // namespace

std::string open_cache_folder() {
  const std::string parent = parent_folder();
  if (parent.empty())
    return {};
  const std::string folder = join_path(parent, concat(folder_prefix, KERNLINT_VERSION));
  const bool is_ours =
      is_tagged(folder) || (!fs::create_directories(folder) && holds_only_caches(folder) &&
                            !write_file(join_path(folder, tag_name), tag, Durability::MayBeLost));
  return is_ours ? folder : "";
}

std::string open_cache(CacheKind kind) {
  const std::string folder = open_cache_folder();
  return folder.empty() ? "" : join_path(folder, cache_names[static_cast<std::size_t>(kind)]);
}

Status clean() {
  const std::string parent = parent_folder();
  const auto entries = real_file_system().list(parent);
  for (const DirectoryEntry& entry : entries ? *entries : std::vector<DirectoryEntry>()) {
    const std::string folder = join_path(parent, entry.name);
    if (!entry.name.starts_with(folder_prefix) || !is_tagged(folder))
      continue;
    // This removes a link, and never what it leads to.
    std::error_code error;
    std::filesystem::remove_all(folder, error);
    if (error)
      return fail(concat(folder, " cannot be removed: ", error.message()));
    llvm::outs() << "Removed " << printable(folder) << '\n';
  }
  return Status::Clean;
}

} // namespace kernlint::cli
