#include "analyzer/source/write_file.h"

#include "analyzer/source/path.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <unistd.h>

namespace kernlint {
namespace {

namespace fs = llvm::sys::fs;

std::error_code fill(int descriptor, std::string_view contents, const fs::file_status& old,
                     Durability durability) {
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  stream << contents;
  stream.flush();
  std::error_code error = stream.error();
  if (!error && fs::exists(old)) {
    // Only root may give a file away, but anyone may keep a group of their own.
    if (fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup()))
      std::ignore = fs::changeFileOwnership(descriptor, geteuid(), old.getGroup());
    error = fs::setPermissions(descriptor, old.permissions());
  }
  if (!error && durability == Durability::OnDisk && fsync(descriptor) != 0)
    error = {errno, std::generic_category()};
  stream.close();
  error = error ? error : stream.error();
  stream.clear_error();
  return error;
}

} // namespace

std::optional<Failure> write_file(const std::string& path, std::string_view contents,
                                  Durability durability) {
  llvm::SmallString<256> resolved;
  const std::string target = fs::real_path(path, resolved) ? path : std::string(resolved);
  fs::file_status old;
  if (!fs::status(target, old)) {
    if (!fs::is_regular_file(old))
      return Failure{"it cannot be written: it is no regular file"};
    if ((old.permissions() & fs::all_write) == 0 || !fs::can_write(target))
      return Failure{"it cannot be written: it is read-only"};
  }
  // LLVM's own temporary files would replace each `%` of the folder's name too.
  llvm::SmallString<32> name;
  fs::createUniquePath(".kernlint-%%%%%%%%%%%%.tmp", name, /*MakeAbsolute=*/false);
  const std::string temporary = join_path(parent_path(target), name.str());
  int descriptor = -1;
  std::error_code error = fs::openFileForWrite(temporary, descriptor, fs::CD_CreateNew);
  if (!error) {
    error = fill(descriptor, contents, old, durability);
    error = error ? error : fs::rename(temporary, target);
    if (error)
      std::ignore = fs::remove(temporary);
  }
  return error ? std::optional(Failure{"it cannot be written: " + error.message()}) : std::nullopt;
}

} // namespace kernlint
