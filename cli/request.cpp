#include "cli/request.h"

#include "analyzer/frameworks/targets.h"
#include "analyzer/source/files/path.h"
#include "cli/installation.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace kernlint::cli {
namespace {

using Mistake = std::optional<Failure>;

Mistake add_paths(const CommonOptions& common, driver::Request& request, OverlayFileSystem& files) {
  for (const std::string& given :
       common.paths.empty() ? std::vector<std::string>{"."} : common.paths)
    request.paths.push_back(
        absolute_path(given == "-" ? common.stdin_filename : given, request.directory));
  if (const std::string path = stdin_path(common, request.directory); !path.empty()) {
    const auto text = llvm::MemoryBuffer::getSTDIN();
    if (!text)
      return Failure{"standard input cannot be read: " + text.getError().message()};
    files.add(path, (*text)->getBuffer().str());
  }
  for (const std::string& pattern : common.exclude)
    request.excluded.add_given(request.directory, pattern);
  std::ranges::copy_if(request.paths, std::back_inserter(request.cpp.checked_folders),
                       [&](const std::string& path) { return files.kind(path) != FileKind::File; });
  return std::nullopt;
}

Mistake add_configuration(const CommonOptions& common, driver::Request& request,
                          const FileSystem& files) {
  if (common.isolated)
    request.configuration.emplace();
  if (common.configuration.empty())
    return std::nullopt;
  request.configuration = driver::read_configuration(
      files, absolute_path(common.configuration, request.directory), request.directory);
  const Mistake& failure = request.configuration->failure;
  return failure ? Mistake(failure_in(common.configuration, *failure)) : std::nullopt;
}

Mistake add_database(const CommonOptions& common, driver::Request& request,
                     const FileSystem& files) {
  if (common.database.empty())
    return std::nullopt;
  Result<cpp::Database> database = cpp::Database::open(
      files, absolute_path(common.database, request.directory), request.directory);
  if (!database)
    return database.failure();
  request.cpp.database = std::move(*database);
  return std::nullopt;
}

Mistake add_baseline(const CheckOptions& options, driver::Request& request,
                     const FileSystem& files) {
  request.uses_configured_baselines = options.new_baseline.empty();
  if (options.baseline.empty())
    return std::nullopt;
  Result<driver::Baseline> baseline =
      driver::Baseline::read(files, absolute_path(options.baseline, request.directory));
  if (!baseline)
    return failure_in(options.baseline, baseline.failure());
  request.baseline = std::move(*baseline);
  return std::nullopt;
}

Mistake add_shard(const CheckOptions& options, driver::Shard& shard) {
  const auto [number, count] = llvm::StringRef(options.shard).split('/');
  if (!options.shard.empty() &&
      (number.getAsInteger(10, shard.number) || count.getAsInteger(10, shard.count) ||
       shard.number < 1 || shard.number > shard.count))
    return Failure{concat("`--shard ", options.shard,
                          "` must be I/N with I from 1 to N, such as `--shard 2/4`")};
  return std::nullopt;
}

Mistake check_names(const driver::Selection& selection) {
  const std::vector<std::string> selected = selection.select.value_or(std::vector<std::string>());
  for (const std::string& name :
       llvm::concat<const std::string>(selected, selection.extend_select, selection.ignore)) {
    if (Mistake failure = driver::check_rule_name(name))
      return failure;
  }
  return std::nullopt;
}

Mistake check_targets(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (Mistake failure = check_target(name))
      return failure;
  }
  return std::nullopt;
}

} // namespace

Result<driver::Request> make_request(const CommonOptions& common, const CheckOptions& options,
                                     OverlayFileSystem& files) {
  llvm::SmallString<256> current;
  if (const std::error_code error = llvm::sys::fs::real_path(".", current))
    return Failure{"the working directory cannot be found: " + error.message()};
  driver::Request request{.directory = std::string(current),
                          .force_exclude = common.force_exclude,
                          .selection = options.selection,
                          .targets = common.targets,
                          .jobs = common.jobs,
                          .cpp = {.flags = common.compiler_flags}};
  for (const Mistake& failure :
       {check_names(options.selection), check_targets(common.targets),
        add_shard(options, request.shard), add_configuration(common, request, files),
        add_baseline(options, request, files), add_database(common, request, files),
        add_installation(request, !common.no_cache)}) {
    if (failure)
      return *failure;
  }
  for (const std::string& name : {common.configuration, options.baseline, common.database,
                                  join_path(common.database, "compile_commands.json")})
    request.option_files.push_back(absolute_path(name, request.directory));
  if (const Mistake failure = add_paths(common, request, files))
    return *failure;
  return request;
}

std::string stdin_path(const CommonOptions& common, const std::string& directory) {
  return llvm::is_contained(common.paths, "-") ? absolute_path(common.stdin_filename, directory)
                                               : "";
}

Failure failure_in(const std::string& name, const Failure& failure) {
  return {concat(name, failure.line > 0 ? concat(':', failure.line) : "", ": ", failure.reason)};
}

} // namespace kernlint::cli
