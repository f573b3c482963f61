#include "cli/installation.h"

#include "analyzer/source/path.h"
#include "cli/commands.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace kernlint::cli {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::string_view headers_folder = "precompiled-headers";
constexpr std::string_view results_folder = "results";
constexpr std::string_view pages_folder = "rule-pages";
constexpr std::string_view verify_folder = "verify";

std::string environment(llvm::StringRef name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

std::string worker_program() {
  std::string chosen = environment("KERNLINT_CLANG");
  if (chosen.empty() && KERNLINT_HAS_CLANG)
    chosen = join_path(parent_path(own_program()), "kernlint-clang");
  return chosen;
}

/// Two builds may have one version number.
std::string identity_of(const std::string& program) {
  fs::file_status status;
  return fs::status(program, status)
             ? program
             : concat(program, ' ', status.getSize(), ' ',
                      status.getLastModificationTime().time_since_epoch().count());
}

/// Conda's base environment is active in many shells, and belongs to no project.
std::vector<std::string> active_environments(const std::string& directory) {
  std::vector<std::string> folders;
  for (const std::string_view variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    const std::string folder = environment(variable);
    if (!folder.empty() &&
        (variable == "VIRTUAL_ENV" || environment("CONDA_DEFAULT_ENV") != "base"))
      folders.push_back(absolute_path(folder, directory));
  }
  return folders;
}

} // namespace

std::string cache_folder() {
  llvm::SmallString<128> folder(environment("KERNLINT_CACHE_DIR"));
  if (folder.empty() && llvm::sys::path::cache_directory(folder))
    llvm::sys::path::append(folder, "kernlint");
  return folder.empty() || fs::make_absolute(folder) ? "" : std::string(folder);
}

std::string rule_pages_folder() {
  return cache_folder().empty() ? "" : join_path(cache_folder(), pages_folder);
}

std::string builds_folder() {
  return cache_folder().empty() ? "" : join_path(cache_folder(), verify_folder);
}

std::string own_program() {
  static int anchor = 0;
  return fs::getMainExecutable("kernlint", &anchor);
}

std::optional<Failure> add_installation(driver::Request& request, bool uses_caches) {
  request.environments = active_environments(request.directory);
  cpp::WorkerSettings& worker = request.cpp.worker;
  worker.program = worker_program();
  if (const std::string folder = uses_caches ? cache_folder() : ""; !folder.empty()) {
    worker.cache = join_path(folder, headers_folder);
    request.cache = {
        join_path(folder, results_folder),
        concat(KERNLINT_VERSION, identity_of(own_program()), identity_of(worker.program))};
  }
  const std::string seconds = environment("KERNLINT_CLANG_TIMEOUT");
  if (!seconds.empty() &&
      (llvm::StringRef(seconds).getAsInteger(10, worker.seconds) || worker.seconds == 0))
    return Failure{
        concat("KERNLINT_CLANG_TIMEOUT is `", seconds, "`, and must be a number of seconds")};
  return std::nullopt;
}

// The user may have named a folder that holds other things too.
Status clean() {
  for (const std::string_view name :
       {headers_folder, results_folder, pages_folder, verify_folder}) {
    const std::string folder = join_path(cache_folder(), name);
    if (cache_folder().empty() || !fs::exists(folder))
      continue;
    if (const std::error_code error = fs::remove_directories(folder, false))
      return fail(concat(folder, " cannot be removed: ", error.message()));
    llvm::outs() << "Removed " << folder << '\n';
  }
  return Status::Clean;
}

} // namespace kernlint::cli
