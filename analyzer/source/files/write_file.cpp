#include "analyzer/source/files/write_file.h"

#include "analyzer/source/files/file_system.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <fcntl.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace kernlint {
namespace {

namespace fs = llvm::sys::fs;

std::error_code write_at(int file, std::string_view bytes, std::size_t offset) {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(file, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno != EINTR)
      return llvm::errnoAsErrorCode();
    const auto written = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    bytes.remove_prefix(written);
    offset += written;
  }
  return {};
}

std::error_code sync(int file) {
  return fsync(file) == 0 ? std::error_code() : llvm::errnoAsErrorCode();
}

/// Access control lists and security labels are extended attributes too.
bool copy_attributes([[maybe_unused]] const std::string& from, [[maybe_unused]] int to) {
#ifdef __linux__
  constexpr std::size_t largest = 1U << 16U;
  std::string names(largest, '\0');
  std::string value(largest, '\0');
  const ssize_t length = listxattr(from.c_str(), names.data(), names.size());
  if (length < 0)
    return errno == ENOTSUP;
  names.resize(static_cast<std::size_t>(length));
  return llvm::all_of(llvm::split(names, '\0'), [&](llvm::StringRef listed) {
    const std::string name = listed.str();
    if (name.empty())
      return true;
    const ssize_t size = getxattr(from.c_str(), name.c_str(), value.data(), value.size());
    return size >= 0 &&
           fsetxattr(to, name.c_str(), value.data(), static_cast<std::size_t>(size), 0) == 0;
  });
#else
  return false;
#endif
}

/// A file beside the target, which is removed unless it takes the target's place.
class Replacement {
public:
  explicit Replacement(const std::string& target) : target_(target) {
    // LLVM's own temporary files would replace each `%` of the folder's name too.
    llvm::SmallString<32> name;
    fs::createUniquePath(concat(temporary_prefix, "%%%%%%%%%%%%.tmp"), name,
                         /*MakeAbsolute=*/false);
    path_ = join_path(parent_path(target), name.str());
    error_ = fs::openFileForWrite(path_, file_, fs::CD_CreateNew);
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (error_)
      return;
    close(file_);
    std::ignore = fs::remove(path_);
  }

  /// Whether it could be given the owner, the permissions and the attributes of the target.
  bool imitate(const fs::file_status& old) const {
    return !error_ && !fs::changeFileOwnership(file_, old.getUser(), old.getGroup()) &&
           !fs::setPermissions(file_, old.permissions()) && copy_attributes(target_, file_);
  }

  std::error_code commit(std::string_view contents, Durability durability) const {
    std::error_code failure = error_ ? error_ : write_at(file_, contents, 0);
    if (!failure && durability == Durability::OnDisk)
      failure = sync(file_);
    return failure ? failure : fs::rename(path_, target_);
  }

private:
  std::string target_;
  std::string path_;
  int file_ = -1;
  std::error_code error_;
};

/// The file grows first, so that a full disk is met before any old byte is lost.
std::error_code overwrite(const std::string& path, std::string_view contents) {
  const Result<std::string> old = real_file_system().read(path);
  const int file = old ? open(path.c_str(), O_WRONLY | O_CLOEXEC) : -1;
  if (file < 0)
    return old ? llvm::errnoAsErrorCode() : std::make_error_code(std::errc::io_error);
  const auto closer = llvm::make_scope_exit([file] { close(file); });
  const std::size_t shared = std::min(old->size(), contents.size());
  std::error_code error = write_at(file, contents.substr(shared), shared);
  error = error ? error : write_at(file, contents.substr(0, shared), 0);
  error = error ? error : fs::resize_file(file, contents.size());
  error = error ? error : sync(file);
  if (error) {
    std::ignore = fs::resize_file(file, old->size());
    std::ignore = write_at(file, *old, 0);
  }
  return error;
}

} // namespace

std::optional<Failure> write_file(const std::string& path, std::string_view contents,
                                  Durability durability) {
  llvm::SmallString<256> resolved;
  const std::string target = fs::real_path(path, resolved) ? path : std::string(resolved);
  fs::file_status old;
  const bool exists = !fs::status(target, old);
  if (exists && !fs::is_regular_file(old))
    return Failure{"it cannot be written: it is no regular file"};
  if (exists && ((old.permissions() & fs::all_write) == 0 || !fs::can_write(target)))
    return Failure{"it cannot be written: it is read-only"};
  const Replacement replacement(target);
  const bool can_replace = !exists || durability == Durability::MayBeLost ||
                           (old.getLinkCount() == 1 && replacement.imitate(old));
  const std::error_code error =
      can_replace ? replacement.commit(contents, durability) : overwrite(target, contents);
  return error ? std::optional(Failure{"it cannot be written: " + error.message()}) : std::nullopt;
}

} // namespace kernlint
