// `check` and `kernels`: one analysis, shown in two ways.
#include "analyzer/driver/output.h"
#include "analyzer/source/path.h"
#include "cli/commands.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>

#include <algorithm>

namespace kernlint::cli {
namespace {

using Show = llvm::function_ref<void(const driver::Output&, const driver::Report&)>;

void choose_colors(llvm::raw_fd_ostream& stream, const std::string& choice) {
  const bool is_wanted = llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  stream.enable_colors(choice == "always" ||
                       (choice == "auto" && is_wanted && stream.has_colors()));
}

/// Conda's base environment is active in many shells, and belongs to no project.
std::vector<std::string> active_environments(const std::string& directory) {
  using llvm::sys::Process;
  std::vector<std::string> folders;
  for (const std::string_view variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    const std::string folder = Process::GetEnv(variable).value_or("");
    if (!folder.empty() &&
        (variable == "VIRTUAL_ENV" || Process::GetEnv("CONDA_DEFAULT_ENV") != "base"))
      folders.push_back(absolute_path(folder, directory));
  }
  return folders;
}

bool is_excluded(const driver::IgnoreRules& excluded, std::string path, bool is_folder) {
  for (; path != "/"; path = parent_path(path), is_folder = true) {
    if (excluded.ignores(path, is_folder))
      return true;
  }
  return false;
}

/// Puts the paths in the request, and standard input among the files.
std::optional<Failure> add_paths(const CommonOptions& options, const std::string& directory,
                                 driver::Request& request, OverlayFileSystem& files) {
  for (const std::string& given :
       options.paths.empty() ? std::vector<std::string>{"."} : options.paths) {
    const std::string path =
        absolute_path(given == "-" ? options.stdin_filename : given, directory);
    if (given == "-") {
      const auto text = llvm::MemoryBuffer::getSTDIN();
      if (!text)
        return Failure{"standard input cannot be read: " + text.getError().message()};
      files.add(path, (*text)->getBuffer().str());
    }
    if (!options.force_exclude ||
        !is_excluded(request.excluded, path, files.kind(path) == FileKind::Directory))
      request.paths.push_back(path);
  }
  return std::nullopt;
}

/// Runs the analysis and shows its report. It fails if any input was bad.
Status run(const CommonOptions& options, driver::Request request, Show show) {
  llvm::SmallString<256> current;
  if (const std::error_code error = llvm::sys::fs::real_path(".", current))
    return fail("the working directory cannot be found: " + error.message());
  const std::string directory(current);
  OverlayFileSystem files(&real_file_system());
  request.jobs = options.jobs;
  request.environments = active_environments(directory);
  for (const std::string& pattern : options.exclude)
    request.excluded.add(directory, pattern.starts_with("./") ? pattern.substr(1) : pattern);
  if (const auto failure = add_paths(options, directory, request, files))
    return fail(failure->reason);
  if (const auto failure = set_up_cpp(options, directory, files, request))
    return fail(failure->reason);
  driver::Report report = driver::analyze(files, request);

  const std::string target = options.output_file.empty() ? "-" : options.output_file;
  std::error_code error;
  llvm::raw_fd_ostream stream(target, error);
  if (!error) {
    choose_colors(stream, options.color);
    show({stream, directory}, report);
    stream.flush();
    error = stream.error();
    stream.clear_error();
  }
  // Freeing every syntax tree would only delay the exit.
  [[maybe_unused]] static const python::Project* const kept = report.project.release();
  if (error)
    return fail(concat(target == "-" ? "standard output" : target,
                       " cannot be written: ", error.message()));
  return std::ranges::any_of(report.skipped, &Skipped::is_failure) ? Status::Failure
                                                                   : Status::Clean;
}

void show_findings(const CommonOptions& common, const CheckOptions& options,
                   const driver::Output& out, const driver::Report& report) {
  const bool is_json = common.format == "json";
  if (is_json) {
    print_json(out, report);
  } else if (options.statistics) {
    print_statistics(out, report);
  } else {
    for (const Finding& finding : report.findings)
      common.format == "full" ? print_full(out, finding) : print_concise(out, finding);
  }
  out.stream.flush();
  choose_colors(llvm::errs(), common.color);
  for (const Skipped& skipped : report.skipped) {
    if (skipped.is_failure || common.verbose || options.fail_on_skipped)
      driver::print_skipped({llvm::errs(), out.directory}, skipped);
  }
  if (!is_json && !options.quiet)
    print_summary(out, report);
}

bool fails(const CheckOptions& options, const driver::Report& report) {
  const Severity threshold = options.fail_on == "note"    ? Severity::Note
                             : options.fail_on == "error" ? Severity::Error
                                                          : Severity::Warning;
  return (options.fail_on_skipped && !report.skipped.empty()) ||
         std::ranges::any_of(report.findings,
                             [&](const Finding& finding) { return finding.severity >= threshold; });
}

} // namespace

Status fail(std::string_view reason) {
  llvm::errs() << "kernlint: error: " << reason << '\n';
  return Status::Failure;
}

Status check(const CommonOptions& common, const CheckOptions& options) {
  const auto rules = select_rules(options.selection);
  if (!rules)
    return fail(rules.failure().reason);
  if (options.statistics && common.format == "json")
    return fail("`--statistics` is for the text formats");
  bool has_findings = false;
  const Status status =
      run(common, {.rules = *rules}, [&](const driver::Output& out, const driver::Report& report) {
        show_findings(common, options, out, report);
        has_findings = fails(options, report);
      });
  return status == Status::Clean && has_findings && !options.exit_zero ? Status::Findings : status;
}

Status list_kernels(const CommonOptions& common) {
  return run(common, {.with_bodies = common.verbose, .with_proofs = true},
             common.format == "json" ? driver::print_kernels_json : driver::print_kernels);
}

} // namespace kernlint::cli
