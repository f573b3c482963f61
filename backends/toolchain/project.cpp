#include "backends/toolchain/project.h"

#include "analyzer/source/files/path.h"
#include "backends/toolchain/toolchain.h"

namespace kernlint::backends {
namespace {

constexpr std::string_view heading = R"(# Written by `kernlint verify --emit`. To build and run it:
#   cmake -S . -B build && cmake --build build -j && ctest --test-dir build --output-on-failure
)";

/// As one argument of a CMake command, in which a NUL stands for the project's folder.
std::string argument(std::string_view word) {
  return concat('"',
                join(word, "",
                     [](char letter) {
                       return letter == '\0'
                                  ? std::string("${PROJECT_SOURCE_DIR}")
                                  : concat(is_one_of({&letter, 1}, "\\ \" $ ;") ? "\\" : "",
                                           letter);
                     }),
                '"');
}

class Writer {
public:
  Writer(const std::vector<Exported>& all, const Options& options) : options_(options) {
    for (const Exported& exported : all) {
      const Attempt& attempt = *exported.attempt;
      if (const driver::Evaluation* unit = attempt.program.unit) {
        for (const SourceFile* file : unit->closure.files)
          originals_.insert(file->path());
        originals_.insert(unit->flags.preincluded.begin(), unit->flags.preincluded.end());
      }
      for (const auto& entry :
           attempt.scenario ? attempt.scenario->settings.inputs : driver::Verification().inputs) {
        if (!entry.second.file.empty())
          originals_.insert(entry.second.file);
      }
    }
    top_ = originals_.empty() ? "/" : parent_path(*originals_.begin());
    while (!originals_.empty() && !std::ranges::all_of(originals_, [&](const auto& path) {
      return is_within(path, top_);
    }))
      top_ = parent_path(top_);
    for (const Exported& exported : all)
      add(exported);
  }

  std::optional<Failure> write() {
    files_["CMakeLists.txt"] =
        concat(heading, "cmake_minimum_required(VERSION 3.20)\n", project_line(),
               "include(runtime/", to_string(options_.backend), ".cmake)\n", lists_);
    for (const std::string& path : originals_) {
      const Result<std::string> text = real_file_system().read(path);
      if (!text)
        return Failure{concat(path, ": ", text.failure().reason)};
      files_[copy_of(path)] = *text;
    }
    for (const auto& [name, text] : files_) {
      const std::string path = join_path(options_.project_folder, name);
      if (const auto failure = write_with_folder(path, text))
        return Failure{concat(path, ": ", failure->reason)};
    }
    return write_runtime(join_path(options_.project_folder, "runtime"));
  }

private:
  std::string project_line() const {
    return options_.backend == Backend::Kokkos
               ? "project(kernlint_verify CXX)\n"
               : "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})\n"
                 "  set(CMAKE_CUDA_ARCHITECTURES 80)\nendif()\nproject(kernlint_verify CXX CUDA)\n";
  }

  std::string copy_of(const std::string& path) const {
    return path == top_ ? "sources" : "sources/" + relative_path(path, top_);
  }

  /// A folder with nothing of the project in it stays where it is.
  std::string moved(const std::string& path) const {
    const bool is_copied =
        is_within(path, top_) &&
        std::ranges::any_of(originals_, [&](const auto& file) { return is_within(file, path); });
    return is_copied ? concat('\0', '/', copy_of(path)) : path;
  }

  const std::string& target_for(const Program& program) {
    const auto [entry, is_new] = targets_.try_emplace(program.text());
    if (!is_new)
      return entry->second;
    const std::string& name = entry->second = concat(program.name, '_', targets_.size());
    const std::string source =
        concat("harnesses/", name, options_.backend == Backend::Cuda ? ".cu" : ".cpp");
    files_[source] = program.text(program.unit ? "../" + copy_of(program.unit->file->path()) : "");
    lists_ += concat("\nadd_harness(", name, ' ', source, ' ', program.standard(),
                     program.is_linked ? " PROGRAM" : " OBJECT");
    // CMake would drop a flag that repeats.
    std::string flag;
    for (const std::string& word : program.flags([&](const auto& path) { return moved(path); })) {
      if (is_one_of(word, "-I -iquote -isystem -idirafter -include"))
        flag = word;
      else
        lists_ += "\n  " + argument(flag.empty() ? word
                                                 : concat("SHELL:", std::exchange(flag, ""), " '",
                                                          word, '\''));
    }
    lists_ += ")\n";
    return name;
  }

  void add(const Exported& exported) {
    const Attempt& attempt = *exported.attempt;
    const std::string& target = target_for(attempt.program);
    const auto move = [&](const std::string& path) { return moved(path); };
    for (std::vector<std::string> words :
         attempt.program.is_linked ? exported.runs : decltype(exported.runs)()) {
      for (std::string& word : words) {
        const std::size_t mark = attempt.scenario ? word.find(":file:") : std::string::npos;
        if (mark != std::string::npos)
          word = concat(word.substr(0, mark), ":file:", moved(word.substr(mark + 6)));
      }
      const std::string test = concat(target, ' ', options_.timeout.count(), " ENVIRONMENT ",
                                      join(attempt.environment(move), " ", argument), " ARGUMENTS ",
                                      join(words, " ", argument));
      if (tests_.insert(test).second)
        lists_ += concat("add_run(", tests_.size(), ' ', test, ")\n");
    }
  }

  const Options& options_;
  std::set<std::string> originals_;
  std::string top_;
  std::map<std::string, std::string> files_;
  /// By the program's text.
  std::map<std::string, std::string> targets_;
  std::set<std::string> tests_;
  std::string lists_;
};

} // namespace

std::optional<Failure> check_project_folder(const Options& options) {
  const FileSystem& disk = real_file_system();
  const std::string& folder = options.project_folder;
  if (folder.empty() || disk.kind(folder) == FileKind::Missing)
    return std::nullopt;
  const auto entries = disk.list(folder);
  const auto lists = disk.read(join_path(folder, "CMakeLists.txt"));
  if (entries &&
      (entries->empty() || (lists && lists->starts_with(heading.substr(0, heading.find('.'))))))
    return std::nullopt;
  return Failure{concat("`--emit` needs a new or empty folder, and ", folder, " is in use")};
}

std::optional<Failure> write_project(const std::vector<Exported>& all, const Options& options) {
  return Writer(all, options).write();
}

} // namespace kernlint::backends
