// `doctor`: what a run in the working directory would go by, and how to get what is missing.
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/frameworks/targets.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "backends/toolchain/toolchain.h"
#include "cli/cache_folder.h"
#include "cli/installation.h"
#include "cli/request.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace kernlint::cli {
namespace {

void print_row(std::string_view topic, std::string_view text) {
  constexpr unsigned width = 16;
  llvm::outs() << llvm::left_justify(topic, width) << printable(text) << '\n';
}

std::string describe(const python::Dependency& dependency) {
  using python::to_string;
  const auto& [is_present, least, limit, source, is_optional, unread] = dependency;
  if (!least && !limit && !unread.empty())
    return "not known, since " + unread;
  if (!least && !limit)
    return is_present ? concat("any version, by ", source) : "not found";
  if (least && limit == python::Dependency::exactly(*least, {}).limit)
    return concat(to_string(*least), ", by ", source);
  return concat(least ? concat("from ", to_string(*least), limit ? ", " : "") : "",
                limit ? "before " + to_string(*limit) : "", ", by ", source);
}

void print_versions(const driver::Request& request, const driver::Configuration& configuration) {
  const FileSystem& files = real_file_system();
  python::Project project(files, {python::find_project_root(files, request.directory).folder},
                          [&](const auto&) -> const auto& { return configuration.python; });
  project.dependencies().environments = request.environments;
  project.given_targets = request.targets;
  const std::string file = join_path(request.directory, "any.py");
  bool knows_all = true;
  for (const std::string_view package : versioned_packages) {
    const python::Dependency found = project.dependency(package, file);
    if (!found.is_present && !is_one_of(package, "jax numba triton"))
      continue;
    print_row(package, describe(found));
    knows_all = knows_all && found.least;
  }
  if (!knows_all)
    print_row("", "no framework is needed; if you use one, give its version under `versions`");
  const auto targets = project.targets(file);
  const auto fork = find_fork(project, file, nullptr);
  print_row("targets", !targets.empty() ? join(targets, ", ")
                       : fork           ? concat(fork->fork->name, ", ", fork->evidence)
                                        : "none given; each file's code and imports decide");
}

/// Tests the worker on a kernel that exists only in memory.
std::string try_cpp(driver::Request request) {
  const std::string path = "/kernlint-doctor/probe.cu";
  OverlayFileSystem files;
  files.add(path, "__global__ void probe(float* x) { x[threadIdx.x] = 0; }\n");
  request.paths = {path};
  request.configuration.emplace();
  request.cache = {};
  const driver::Report report = driver::analyze(files, request);
  return report.skipped.empty() ? "works, with " + request.cpp.worker.program
                                : report.skipped.front().reason;
}

void print_cpp(const driver::Request& request, const driver::Configuration& configuration) {
  if (request.cpp.worker.program.empty()) {
    print_row("C++", "not checked, since this kernlint was built without Clang's libraries");
    print_row(
        "", "install a wheel, or build again with libclang-19-dev (Debian) or clangdev=19 (conda)");
    return;
  }
  print_row("C++", try_cpp(request));
  const std::string database = configuration.cpp.database.empty()
                                   ? cpp::find_database(real_file_system(), request.directory)
                                   : configuration.cpp.database;
  if (database.empty())
    return print_row("C++ flags",
                     "no compile_commands.json here, so headers are looked for in the tree");
  const auto opened = cpp::Database::open(real_file_system(), database, request.directory);
  print_row("C++ flags", opened ? "from " + relative_path(database, request.directory)
                                : opened.failure().reason);
}

void print_backends(const driver::Request& request) {
  const backends::Options options{.build_folder = open_cache(CacheKind::Builds),
                                  .environments = request.environments};
  using backends::Target;
  for (const auto& [name, target] : {std::pair("verify kokkos", Target::Kokkos),
                                     {"verify cuda", Target::Host},
                                     {"verify nvcc", Target::Gpu}}) {
    const auto found = options.build_folder.empty()
                           ? Failure{"there is no cache folder to build in"}
                           : backends::find_toolchain(target, options);
    print_row(name, found ? found->description : found.failure().reason);
  }
}

std::string describe_cache() {
  namespace fs = llvm::sys::fs;
  std::string folder = open_cache_folder();
  if (folder.empty() || fs::access(folder, fs::AccessMode::Write))
    return "none, so runs are slower; set KERNLINT_CACHE_DIR to a folder that you can write";
  return folder;
}

} // namespace

Status doctor(const CommonOptions& common) {
  OverlayFileSystem files(&real_file_system());
  const Result<driver::Request> request = make_request(common, {}, files);
  if (!request)
    return fail(request.failure().reason);
  driver::Configurations configurations(files, request->configuration);
  const driver::Configuration& configuration = configurations.of_folder(request->directory);
  const std::string name = configuration.path.empty()
                               ? "none, so the default rules are on"
                               : relative_path(configuration.path, request->directory);
  print_row("kernlint", concat(KERNLINT_VERSION ", at ", own_program()));
  print_row("configuration",
            configuration.failure ? failure_in(name, *configuration.failure).reason : name);
  print_versions(*request, configuration);
  print_cpp(*request, configuration);
  print_backends(*request);
  print_row("cache", describe_cache());
  return configuration.failure ? Status::Failure : Status::Clean;
}

} // namespace kernlint::cli
