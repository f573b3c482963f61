#include "cli/installation.h"

#include "analyzer/source/files/path.h"
#include "cli/cache_folder.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace kernlint::cli {
namespace {

namespace fs = llvm::sys::fs;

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

/// What the environment adds to Clang's search for headers. Its paths may be relative.
std::string header_search(const std::string& directory) {
  std::string search;
  for_each_word("CPATH CPLUS_INCLUDE_PATH SDKROOT COMPILER_PATH", [&](std::string_view name) {
    if (const std::string value = environment(name); !value.empty())
      search += concat('\n', name, '=', value, '\n', directory);
  });
  return search;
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

std::string own_program() {
  static int anchor = 0;
  return fs::getMainExecutable("kernlint", &anchor);
}

std::optional<Failure> add_installation(driver::Request& request, bool uses_caches) {
  request.environments = active_environments(request.directory);
  cpp::WorkerSettings& worker = request.cpp.worker;
  worker.program = worker_program();
  if (uses_caches) {
    worker.cache = open_cache(CacheKind::PrecompiledHeaders);
    request.cache = {open_cache(CacheKind::Results),
                     concat(KERNLINT_VERSION, identity_of(own_program()),
                            identity_of(worker.program), header_search(request.directory))};
  }
  const std::string seconds = environment("KERNLINT_CLANG_TIMEOUT");
  if (!seconds.empty() &&
      (llvm::StringRef(seconds).getAsInteger(10, worker.seconds) || worker.seconds == 0))
    return Failure{
        concat("KERNLINT_CLANG_TIMEOUT is `", seconds, "`, and must be a number of seconds")};
  return std::nullopt;
}

} // namespace kernlint::cli
