// Where the C++ side finds its worker, its cache and its compilation database.
#include "analyzer/source/path.h"
#include "cli/commands.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace kernlint::cli {
namespace {

std::string environment(llvm::StringRef name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

/// Empty if the user has no home.
std::string header_cache() {
  llvm::SmallString<128> folder(environment("KERNLINT_CACHE_DIR"));
  if (folder.empty()) {
    if (!llvm::sys::path::cache_directory(folder))
      return {};
    llvm::sys::path::append(folder, "kernlint");
  }
  llvm::sys::path::append(folder, "precompiled-headers");
  return std::string(folder);
}

std::string worker_program() {
  if (std::string chosen = environment("KERNLINT_CLANG"); !chosen.empty())
    return chosen;
  static int anchor = 0;
  return join_path(parent_path(llvm::sys::fs::getMainExecutable("kernlint", &anchor)),
                   "kernlint-clang");
}

} // namespace

std::optional<Failure> set_up_cpp(const CommonOptions& options, const std::string& directory,
                                  const FileSystem& files, driver::Request& request) {
  driver::CppSettings& settings = request.cpp;
  settings.flags = options.compiler_flags;
  settings.directory = directory;
  std::ranges::copy_if(request.paths, std::back_inserter(settings.checked_folders),
                       [&](const std::string& path) { return files.kind(path) != FileKind::File; });
  settings.worker = {.program = worker_program(), .cache = options.no_cache ? "" : header_cache()};
  const std::string seconds = environment("KERNLINT_CLANG_TIMEOUT");
  if (!seconds.empty() && (llvm::StringRef(seconds).getAsInteger(10, settings.worker.seconds) ||
                           settings.worker.seconds == 0))
    return Failure{
        concat("KERNLINT_CLANG_TIMEOUT is `", seconds, "`, and must be a number of seconds")};
  if (options.database.empty())
    return std::nullopt;
  std::string path = absolute_path(options.database, directory);
  if (files.kind(path) != FileKind::File)
    path = join_path(path, "compile_commands.json");
  if (files.kind(path) == FileKind::Missing)
    return Failure{
        concat(relative_path(path, directory),
               " does not exist; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")};
  Result<cpp::Database> database = cpp::Database::load(files, path);
  if (!database)
    return Failure{concat(relative_path(path, directory), ": ", database.failure().reason)};
  settings.database = std::move(*database);
  return std::nullopt;
}

Status clean() {
  const std::string folder = header_cache();
  if (folder.empty() || !llvm::sys::fs::exists(folder))
    return Status::Clean;
  if (const std::error_code error = llvm::sys::fs::remove_directories(folder, false))
    return fail(concat(folder, " cannot be removed: ", error.message()));
  llvm::outs() << "Removed " << folder << '\n';
  return Status::Clean;
}

} // namespace kernlint::cli
