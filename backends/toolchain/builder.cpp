#include "backends/toolchain/builder.h"

#include "analyzer/driver/threads.h"
#include "analyzer/source/files/scratch.h"
#include "analyzer/source/files/write_file.h"
#include "analyzer/support/process.h"
#include "backends/toolchain/flags.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::backends {
namespace {

namespace fs = llvm::sys::fs;

/// The files that a rule in Make's syntax depends on.
std::vector<std::string> read_dependencies(llvm::StringRef rule) {
  std::vector<std::string> paths(1);
  rule = rule.split(": ").second;
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const llvm::StringRef pair = rule.substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$")
      paths.back() += rule[++i];
    else if (!llvm::isSpace(rule[i]) && pair != "\\\n")
      paths.back() += rule[i];
    else if (!paths.back().empty())
      paths.emplace_back();
  }
  std::erase(paths, "");
  return paths;
}

std::string first_error(llvm::StringRef output) {
  constexpr std::size_t max_length = 300;
  for (const llvm::StringRef line : llvm::split(output, '\n')) {
    if (line.contains("undefined reference"))
      return (line.contains("ld: ") ? line.split("ld: ").second : line)
          .take_front(max_length)
          .str();
    if (line.contains("error: ") || line.contains("fatal") || line.contains("cannot find "))
      return line.trim().take_front(max_length).str();
  }
  return {};
}

} // namespace

std::string Builder::digest_of_file(const std::string& path) {
  return digests_.get(path, [&] {
    // A compiler or a library is large, and is replaced whole.
    constexpr std::uint64_t large = 1U << 20U;
    if (fs::file_status status; !fs::status(path, status) && status.getSize() > large)
      return digest_of(concat(status.getSize(), ' ',
                              status.getLastModificationTime().time_since_epoch().count()));
    const auto text = real_file_system().read(path);
    return text ? digest_of(*text) : "missing";
  });
}

bool Builder::is_fresh(const std::string& folder) {
  const auto list = real_file_system().read(join_path(folder, "inputs"));
  return list && std::ranges::all_of(llvm::to_vector(llvm::split(*list, '\n')), [&](auto line) {
           const auto [digest, path] = line.split(' ');
           return digest == digest_of_file(path.str());
         });
}

/// Another kernlint may be building the same, so the result is moved into its place.
Result<std::string> Builder::compile(const Job& job, const std::string& folder) {
  const Scratch scratch(options_.build_folder);
  const std::string source = join_path(folder, job.source);
  if (const auto failure = write_with_folder(source, job.text))
    return Failure{concat(source, ": ", failure->reason)};
  Command command{.words = {toolchain.compiler},
                  .directory = scratch.folder,
                  .environment = {"LC_ALL=C", "TMPDIR=" + scratch.folder},
                  .megabytes = std::max<std::int64_t>(options_.megabytes, Options().megabytes)};
  llvm::append_range(command.words, job.flags);
  const bool is_linked = !job.libraries.empty();
  command.words.insert(command.words.end(), {"-c", "-MD", "-MF", "rule", "-o",
                                             is_linked ? "harness.o" : "result", source});
  Ending ending = run_process(command);
  if (is_linked && ending.succeeded()) {
    command.words = {toolchain.compiler, "-o", "result", "harness.o"};
    llvm::append_range(command.words, job.libraries);
    ending = run_process(command);
  }
  const std::string output = join_path(folder, job.output);
  if (!ending.succeeded() || fs::rename(scratch.path("result"), output)) {
    const std::string error = first_error(ending.output);
    write_file(join_path(folder, "errors"), ending.output, Durability::MayBeLost);
    return Failure{error.empty() ? "the compiler " + ending.describe(command) : error};
  }
  const auto rule = real_file_system().read(scratch.path("rule"));
  std::vector<std::string> inputs = read_dependencies(rule ? *rule : "");
  inputs.push_back(toolchain.compiler);
  for (const std::string& needed : job.needs)
    inputs.push_back(join_path(parent_path(needed), "inputs"));
  std::ranges::copy_if(job.libraries, std::back_inserter(inputs),
                       [](const std::string& word) { return word.starts_with('/'); });
  write_file(
      join_path(folder, "inputs"),
      join(inputs, "\n", [&](const auto& path) { return concat(digest_of_file(path), ' ', path); }),
      Durability::MayBeLost);
  return output;
}

Result<std::string> Builder::make(const Job& job) {
  const std::string key = digest_of(
      concat(toolchain.compiler, '\n', join(job.flags, "\n"), join(job.libraries, "\n"), job.text));
  return results_.get(key, [&]() -> Result<std::string> {
    const std::string folder = join_path(options_.build_folder, concat(job.name, '-', key));
    const std::string output = join_path(folder, job.output);
    return options_.is_cached && fs::exists(output) && is_fresh(folder) ? output
                                                                        : compile(job, folder);
  });
}

std::vector<std::string> Builder::flags_for(const Program& program) const {
  std::vector<std::string> flags = common_flags(toolchain, runtime_, program.standard());
  llvm::append_range(flags, harness_flags(toolchain, runtime_));
  return flags;
}

Result<std::string> Builder::runtime_object() {
  Job job{.name = "runtime",
          .text = join(runtime_sources(toolchain.target), "",
                       [](const std::string& name) { return concat("#include <", name, ">\n"); }),
          .flags = common_flags(toolchain, runtime_, 0),
          .output = "runtime.o"};
  job.flags.emplace_back("-O2");
  return make(job);
}

/// Gives the header, beside which the compiler finds the precompiled one.
Result<std::string> Builder::precompiled_header(const Program& program) {
  Job job{.name = "headers",
          .text = program.prelude,
          .flags = flags_for(program),
          .source = "headers.h",
          .output = "headers.h.gch"};
  job.flags.insert(job.flags.end(), {"-x", "c++-header"});
  const Result<std::string> made = make(job);
  return made ? Result(join_path(parent_path(*made), job.source)) : made;
}

std::optional<Failure> Builder::look_for_device() {
  const Result<std::string> probe =
      build({"device", Target::Gpu, nullptr, R"(#include <cuda_runtime.h>
#include <cstdio>
int main() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  std::fputs(cudaGetErrorString(error), stdout);
  return error != cudaSuccess || count == 0;
}
)"});
  if (!probe)
    return probe.failure();
  const Command command{{*probe}, options_.build_folder};
  const Ending ending = run_process(command);
  if (!ending.succeeded())
    no_device =
        ending.kind == Ending::Kind::Exit ? ending.output : "a probe " + ending.describe(command);
  has_device_ = ending.succeeded();
  return std::nullopt;
}

std::optional<Failure> Builder::prepare(const std::vector<const Program*>& programs) {
  options_.progress("Preparing " + toolchain.description);
  std::map<std::pair<int, std::string>, const Program*> preludes;
  for (const Program* program : programs) {
    if (!program->prelude.empty())
      preludes[{program->standard(), program->prelude}] = program;
  }
  std::vector<const Program*> jobs{nullptr};
  llvm::append_range(jobs, llvm::make_second_range(preludes));
  std::vector<std::optional<Failure>> failures(jobs.size());
  driver::for_each_index(jobs.size(), options_.jobs, [&](std::size_t i) {
    const Result<std::string> made = jobs[i] ? precompiled_header(*jobs[i]) : runtime_object();
    failures[i] = made ? std::nullopt : std::optional(made.failure());
  });
  failures.push_back(toolchain.target == Target::Gpu ? look_for_device() : std::nullopt);
  for (const std::optional<Failure>& failure : failures) {
    if (failure)
      return Failure{concat(toolchain.description, " cannot build a harness: ", failure->reason)};
  }
  return std::nullopt;
}

Result<std::string> Builder::build(const Program& program) {
  const bool is_for_gpu = toolchain.target == Target::Gpu;
  const Result<std::string> runtime = runtime_object();
  const Result<std::string> header = is_for_gpu ? runtime : precompiled_header(program);
  if (!runtime || !header)
    return runtime ? header : runtime;
  Job job{.name = program.name,
          .text = program.text(),
          .flags = flags_for(program),
          .source = is_for_gpu ? "harness.cu" : "harness.cpp",
          .needs = {*runtime, *header}};
  const std::string architecture = has_device_ ? "-arch=native" : "-arch=sm_80";
  llvm::append_range(job.flags, is_for_gpu ? std::vector{architecture}
                                           : std::vector<std::string>{"-include", *header});
  llvm::append_range(job.flags, program.flags([](const std::string& path) { return path; }));
  if (program.is_linked) {
    job.libraries = {*runtime};
    llvm::append_range(job.libraries, link_flags(toolchain));
    if (is_for_gpu)
      job.libraries.push_back(architecture);
  }
  return make(job);
}

} // namespace kernlint::backends
