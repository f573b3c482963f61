#include "analyzer/source/files/path.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace kernlint {

std::string absolute_path(std::string_view path, std::string_view working_directory) {
  llvm::SmallString<256> whole(path.starts_with('/') ? std::string(path)
                                                     : join_path(working_directory, path));
  llvm::sys::path::remove_dots(whole, /*remove_dot_dot=*/true);
  return whole.str().str();
}

std::string join_path(std::string_view directory, std::string_view name) {
  return concat(directory, directory.ends_with('/') ? "" : "/", name);
}

std::string parent_path(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string_view::npos ? "/" : std::string(path.substr(0, slash));
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view extension(std::string_view path) { return llvm::sys::path::extension(path); }

bool is_within(std::string_view path, std::string_view directory) {
  return path.starts_with(directory) &&
         (path.size() == directory.size() || directory == "/" || path[directory.size()] == '/');
}

std::string relative_path(std::string_view path, std::string_view directory) {
  std::string base(directory);
  std::string result;
  while (base != "/" && !is_within(path, base)) {
    base = parent_path(base);
    result += "../";
  }
  result += path.substr(std::min(path.size(), join_path(base, "").size()));
  return result.empty() ? "." : result;
}

} // namespace kernlint
