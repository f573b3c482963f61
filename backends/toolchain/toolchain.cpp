#include "backends/toolchain/toolchain.h"

#include "analyzer/cpp/project/flags.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/files/scratch.h"
#include "analyzer/source/files/write_file.h"
#include "analyzer/support/process.h"
#include "backends/harness/host_headers.h"
#include "backends/harness/program.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/xxhash.h>

#include <sys/statvfs.h>

namespace kernlint::backends {
namespace {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

constexpr std::string_view how_to_get_kokkos =
    "; install Kokkos with a host backend (on Debian: `apt-get install cmake g++ make "
    "libtrilinos-kokkos-dev`), or set Kokkos_ROOT to where yours is installed";

constexpr std::string_view probe_project = R"(cmake_minimum_required(VERSION 3.20)
project(probe CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
include("${runtime}/FindHostKokkos.cmake")
file(WRITE "${CMAKE_BINARY_DIR}/empty.cpp" "")
add_executable(probe "${CMAKE_BINARY_DIR}/empty.cpp")
target_link_libraries(probe HostKokkos)
file(WRITE "${CMAKE_BINARY_DIR}/found" "${CMAKE_CXX_COMPILER}\n${Kokkos_DIR}\n")
)";

std::string environment(llvm::StringRef name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

/// In the `bin` of each of `prefixes`, then on PATH, then in that of `last`. Empty if it is
/// nowhere.
std::string find_program(const std::string& name, const std::vector<std::string>& prefixes,
                         const std::vector<std::string>& last = {}) {
  const auto within = [&](const std::vector<std::string>& folders) {
    for (const std::string& folder : folders) {
      if (!folder.empty() && fs::can_execute(concat(folder, "/bin/", name)))
        return concat(folder, "/bin/", name);
    }
    return std::string();
  };
  std::string found = within(prefixes);
  if (const auto on_path = llvm::sys::findProgramByName(name); found.empty() && on_path)
    found = *on_path;
  llvm::SmallString<128> absolute(found.empty() ? within(last) : found);
  return absolute.empty() || fs::make_absolute(absolute) ? "" : std::string(absolute);
}

/// The words of the first of CMake's errors.
std::string complaint_in(llvm::StringRef output) {
  const llvm::StringRef error = output.split("CMake Error").second.split("\n\n").first;
  const llvm::StringRef text = error.starts_with(":") ? error.substr(1) : error.split('\n').second;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text.split("\nCall Stack").first, words);
  return llvm::join(words, " ");
}

/// What CMake's file API says of the probe: the flags, then the linker's, one to a line.
std::string flags_of_probe(const std::string& folder) {
  const std::string replies = join_path(folder, ".cmake/api/v1/reply");
  std::array<std::vector<std::string>, 2> words;
  const auto entries = real_file_system().list(replies);
  for (const DirectoryEntry& entry : entries ? *entries : std::vector<DirectoryEntry>()) {
    const auto text = real_file_system().read(join_path(replies, entry.name));
    auto target = json::parse(text && entry.name.starts_with("target-probe-") ? *text : "{}");
    if (!target || !target->getAsObject()) {
      llvm::consumeError(target.takeError());
      continue;
    }
    const auto each = [](const json::Object* holder, llvm::StringRef list, llvm::StringRef key,
                         llvm::function_ref<void(std::string)> use) {
      const json::Array* items = holder ? holder->getArray(list) : nullptr;
      for (const json::Value& item : items ? *items : json::Array())
        use(item.getAsObject()->getString(key).value_or("").str());
    };
    const json::Array* groups = target->getAsObject()->getArray("compileGroups");
    const json::Object* group =
        groups && !groups->empty() ? groups->front().getAsObject() : nullptr;
    each(group, "compileCommandFragments", "fragment",
         [&](const std::string& part) { llvm::append_range(words[0], cpp::split_command(part)); });
    each(group, "defines", "define",
         [&](const std::string& name) { words[0].push_back("-D" + name); });
    each(group, "includes", "path",
         [&](const std::string& path) { words[0].push_back("-isystem" + path); });
    each(target->getAsObject()->getObject("link"), "commandFragments", "fragment",
         [&](const std::string& part) { llvm::append_range(words[1], cpp::split_command(part)); });
  }
  return concat(join(words[0], "\n"), "\n\n", join(words[1], "\n"));
}

/// The compiler and Kokkos's folder, then its flags.
Result<std::string> probe_kokkos(const Options& options, const std::string& runtime) {
  const std::string cmake = find_program("cmake", {}, options.environments);
  if (cmake.empty())
    return Failure{"CMake was not found, through which Kokkos is looked for"};
  const Scratch scratch(options.build_folder);
  write_with_folder(scratch.path(".cmake/api/v1/query/codemodel-v2"), "");
  write_file(scratch.path("CMakeLists.txt"), probe_project);
  Command command{{cmake, "-S", ".", "-B", ".", "-Druntime=" + runtime}, scratch.folder};
  if (llvm::SmallString<128> root(environment("Kokkos_ROOT"));
      !root.empty() && !fs::make_absolute(root))
    command.words.push_back(concat("-DKokkos_ROOT=", std::string(root)));
  if (find_program("make", {}).empty() && !find_program("ninja", {}).empty())
    command.words.emplace_back("-GNinja");
  const Ending ending = run_process(command);
  const auto found = real_file_system().read(scratch.path("found"));
  if (ending.succeeded() && found)
    return *found + flags_of_probe(scratch.folder);
  const std::string complaint = complaint_in(ending.output);
  return Failure{complaint.empty() ? "CMake " + ending.describe(command) : complaint};
}

std::optional<Toolchain> read_probe(llvm::StringRef text) {
  const auto [compiler, rest] = text.split('\n');
  const auto [folder, flags] = rest.split('\n');
  if (!fs::can_execute(compiler) || !fs::exists(folder + "/KokkosConfig.cmake"))
    return std::nullopt;
  Toolchain toolchain{Target::Kokkos, concat("Kokkos in ", folder.str(), ", with ", compiler.str()),
                      compiler.str()};
  for (llvm::StringRef word : llvm::split(flags.split("\n\n").first, '\n')) {
    if (word.starts_with("-std="))
      toolchain.standard = word.ends_with("17") || word.ends_with("1z") ? 17 : 20;
    else if (!word.empty())
      toolchain.compile_flags.push_back(word.str());
  }
  for (const llvm::StringRef word : llvm::split(flags.split("\n\n").second, '\n'))
    toolchain.link_flags.push_back(word.str());
  return toolchain;
}

/// CMake takes a second, so its answer is kept for as long as the environment is the same.
Result<Toolchain> find_kokkos(const Options& options) {
  const Result<std::string> runtime = prepare_build_folder(Target::Kokkos, options);
  if (!runtime)
    return runtime.failure();
  std::string key = *runtime;
  for_each_word("Kokkos_ROOT Kokkos_DIR CMAKE_PREFIX_PATH CXX CXXFLAGS LDFLAGS PATH",
                [&](std::string_view name) { key += '\n' + environment(name); });
  const std::string path = join_path(options.build_folder, "kokkos-" + digest_of(key));
  const Result<std::string> kept = real_file_system().read(path);
  if (auto toolchain = kept && options.is_cached ? read_probe(*kept) : std::nullopt)
    return std::move(*toolchain);
  const Result<std::string> probed = probe_kokkos(options, *runtime);
  auto toolchain = probed ? read_probe(*probed) : std::nullopt;
  if (!toolchain)
    return Failure{concat(probed ? "CMake's answer cannot be read" : probed.failure().reason,
                          how_to_get_kokkos)};
  write_file(path, *probed, Durability::MayBeLost);
  return std::move(*toolchain);
}

Result<Toolchain> find_host(const Options& options) {
  const std::string chosen = environment("CXX");
  for (const std::string& name :
       chosen.empty() ? std::vector<std::string>{"c++", "g++", "clang++"} : std::vector{chosen}) {
    if (const std::string compiler = find_program(name, {}, options.environments);
        fs::can_execute(compiler))
      return Toolchain{Target::Host, compiler, compiler};
  }
  return Failure{
      concat(chosen.empty() ? "no C++ compiler was found"
                            : concat("CXX is `", chosen, "`, which is no program"),
             "; install GCC or Clang (on Debian: `apt-get install g++`), or set CXX to yours")};
}

std::optional<Failure> write_if_changed(const std::string& path, std::string_view text) {
  const auto old = real_file_system().read(path);
  return old && *old == text ? std::nullopt : write_with_folder(path, text);
}

/// They lie within the runtime's folder, so that no fault is placed in them.
std::optional<Failure> write_models(const std::string& runtime) {
  for (const auto& [name, text] : model_headers()) {
    if (auto failure = write_if_changed(concat(runtime, "/kernlint/models/", name), text))
      return failure;
  }
  return std::nullopt;
}

Result<Toolchain> find_cuda(const Options& options) {
  std::vector<std::string> last = options.environments;
  last.emplace_back("/usr/local/cuda");
  const std::string chosen = environment("CUDACXX");
  const std::string nvcc =
      chosen.empty()
          ? find_program("nvcc", {environment("CUDA_HOME"), environment("CUDA_PATH")}, last)
          : find_program(chosen, {});
  if (!fs::can_execute(nvcc))
    return Failure{concat(chosen.empty() ? "nvcc was not found"
                                         : concat("CUDACXX is `", chosen, "`, which is no program"),
                          "; install NVIDIA's CUDA toolkit (from conda-forge: `cuda-nvcc-tools "
                          "cuda-nvcc-impl cuda-cudart-dev cuda-sanitizer-api`), or set CUDACXX to "
                          "your nvcc")};
  return Toolchain{.target = Target::Gpu,
                   .description = nvcc,
                   .compiler = nvcc,
                   .sanitizer =
                       find_program("compute-sanitizer", {parent_path(parent_path(nvcc))})};
}

} // namespace

std::string digest_of(std::string_view text) {
  return llvm::utohexstr(llvm::xxh3_64bits(llvm::StringRef(text)), true, 16);
}

std::optional<Failure> write_with_folder(const std::string& path, std::string_view text) {
  if (const std::error_code error = fs::create_directories(parent_path(path)))
    return Failure{error.message()};
  return write_file(path, text, Durability::MayBeLost);
}

std::optional<Failure> write_runtime(const std::string& folder) {
  for (const auto& [name, text] : runtime_files()) {
    if (auto failure = write_if_changed(join_path(folder, name), text))
      return failure;
  }
  return std::nullopt;
}

Result<std::string> prepare_build_folder(Target target, const Options& options) {
  static const std::string version =
      digest_of(join(runtime_files(), "", [](const RuntimeFile& file) { return file.text; }) +
                join(llvm::make_second_range(model_headers()), ""));
  const std::string& folder = options.build_folder;
  const std::string runtime = join_path(folder, "runtime-" + version);
  std::optional<Failure> failure = write_runtime(runtime);
  if (!failure && target == Target::Host)
    failure = write_models(runtime);
  if (failure)
    return Failure{concat("the build folder ", folder, " cannot be written (", failure->reason,
                          "); choose another with `--build-dir`")};
#ifdef ST_NOEXEC
  if (struct statvfs mount{};
      statvfs(folder.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0)
    return Failure{concat("programs cannot run from the build folder ", folder,
                          ", since its file system is mounted `noexec`; choose another with "
                          "`--build-dir`")};
#endif
  return runtime;
}

Result<Toolchain> find_toolchain(Target target, const Options& options) {
  if (target == Target::Gpu)
    return find_cuda(options);
  Result<Toolchain> found = target == Target::Kokkos ? find_kokkos(options) : find_host(options);
  if (found)
    found->is_clang = llvm::StringRef(run_process({{found->compiler, "--version"}, "/"}).output)
                          .contains("clang");
  return found;
}

bool is_nvcc_wanted(const Options& options) {
  return !environment("CUDACXX").empty() || find_cuda(options);
}

} // namespace kernlint::backends
