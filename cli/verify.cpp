#include "analyzer/source/files/path.h"
#include "backends/report.h"
#include "cli/cache_folder.h"
#include "cli/report_file.h"
#include "cli/request.h"
#include "cli/terminal.h"

#include <llvm/Support/Process.h>

namespace kernlint::cli {
namespace {

Result<backends::Options> options_for(const CommonOptions& common, const VerifyOptions& given,
                                      const driver::Request& request) {
  const auto absolute = [&](const std::string& path) {
    return path.empty() ? "" : absolute_path(path, request.directory);
  };
  backends::Options options{
      .backend = given.backend == "cuda" ? backends::Backend::Cuda : backends::Backend::Kokkos,
      .kernels = given.kernels,
      .confirm = given.confirm,
      .project_folder = absolute(given.project_folder),
      .build_folder =
          given.build_folder.empty() ? open_cache(CacheKind::Builds) : absolute(given.build_folder),
      .seed = given.seed,
      .timeout = std::chrono::seconds(given.seconds),
      .is_cached = !common.no_cache,
      .jobs = common.jobs,
      .environments = request.environments};
  if (options.build_folder.empty())
    return Failure{"there is no cache folder to build in; name a folder with `--build-dir`"};
  const std::string limit = llvm::sys::Process::GetEnv("KERNLINT_VERIFY_MEGABYTES").value_or("");
  if (!limit.empty() &&
      (llvm::StringRef(limit).getAsInteger(10, options.megabytes) || options.megabytes <= 0))
    return Failure{
        concat("KERNLINT_VERIFY_MEGABYTES is `", limit, "`, and must be a number of megabytes")};
  return options;
}

/// Records the paths and options that affect a kernel's runs, for the command that repeats one.
void add_command(const CommonOptions& common, const VerifyOptions& options,
                 backends::Results& results) {
  std::vector<std::string>& words = results.options;
  results.paths = common.paths;
  const auto add = [&](std::string_view name, const std::string& value,
                       const std::string& usual = {}) {
    if (value != usual)
      words.push_back(concat(name, '=', value));
  };
  const VerifyOptions usual;
  add("--backend", options.backend, usual.backend);
  add("--seed", concat(options.seed));
  add("--timeout", concat(options.seconds), concat(usual.seconds));
  add("--build-dir", options.build_folder);
  add("--config", common.configuration);
  add("--compile-commands", common.database);
  add("--target", join(common.targets, ","));
  if (common.isolated)
    words.emplace_back("--isolated");
  if (options.confirm)
    words.emplace_back("--confirm");
  if (!common.compiler_flags.empty())
    words.emplace_back("--");
  llvm::append_range(words, common.compiler_flags);
}

bool fails(const std::vector<backends::Verified>& kernels, const backends::Options& options,
           bool on_skipped) {
  bool has_own = false;
  for (const auto& [kernel, backend, verdict, roots] : kernels) {
    const bool is_own = backend == options.backend;
    if (verdict.status == backends::Status::Failed ||
        (on_skipped && is_own && verdict.status != backends::Status::Passed))
      return true;
    has_own |= is_own;
  }
  return on_skipped && !has_own;
}

} // namespace

Status verify(const CommonOptions& common, const VerifyOptions& given) {
  if (llvm::is_contained(common.paths, "-"))
    return fail("`verify` compiles files, and cannot take standard input");
  OverlayFileSystem files(&real_file_system());
  Result<driver::Request> request = make_request(common, {}, files);
  Result<backends::Options> options =
      request ? options_for(common, given, *request) : request.failure();
  if (!options)
    return fail(options.failure().reason);
  request->with_evaluations = true;
  request->uses_configured_baselines = false;
  ProgressLine progress(*request, false);
  options->progress = [&](const std::string& text) { progress.show(text); };
  const driver::Report report = driver::analyze(files, *request);
  if (const auto failure = check_output_file(common.output_file, *request, report))
    return fail(failure->reason);
  Result<std::vector<backends::Verified>> kernels = backends::verify(report, *options);
  progress.erase();

  Status status = Status::Clean;
  choose_colors(llvm::errs(), common.color);
  for (const Skipped& skipped : report.skipped) {
    const bool is_kernel = skipped.line > 0 && !skipped.is_failure;
    if (!is_kernel)
      driver::print_skipped({llvm::errs(), request->directory}, skipped);
    status = skipped.is_failure ? Status::Failure : status;
  }
  if (!kernels)
    return fail(kernels.failure().reason);
  backends::Results results{report, std::move(*kernels)};
  add_command(common, given, results);
  const Status written = write_report(common, [&](llvm::raw_ostream& stream) {
    const driver::Output out{stream, request->directory};
    common.format == "json"    ? print_json(out, results)
    : common.format == "junit" ? print_junit(out, results)
                               : print_text(out, results);
  });
  const bool has_failure = fails(results.kernels, *options, given.fail_on_skipped);
  return std::max({status, written, has_failure ? Status::Findings : Status::Clean});
}

} // namespace kernlint::cli
