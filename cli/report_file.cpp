#include "cli/report_file.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/files/write_file.h"
#include "cli/terminal.h"

#include <llvm/Support/FileSystem.h>

namespace kernlint::cli {
namespace {

namespace fs = llvm::sys::fs;

/// A pipe, a device, or a name such as `/dev/stdout`, which may lead to a file that is open.
bool is_stream(const std::string& name) {
  return name.empty() || name == "-" || is_one_of(name, "/dev/stdout /dev/stderr") ||
         name.starts_with("/dev/fd/") || name.starts_with("/proc/") ||
         real_file_system().kind(name) == FileKind::Special;
}

Status write_to_stream(const CommonOptions& common,
                       llvm::function_ref<void(llvm::raw_ostream&)> write) {
  const std::string target = common.output_file.empty() ? "-" : common.output_file;
  std::error_code error;
  llvm::raw_fd_ostream stream(target, error, fs::OF_Append);
  if (!error) {
    choose_colors(stream, common.color);
    write(stream);
    stream.flush();
    error = stream.error();
    stream.clear_error();
  }
  return error ? fail(concat(target == "-" ? "standard output" : target,
                             " cannot be written: ", error.message()))
               : Status::Clean;
}

} // namespace

std::optional<Failure> check_output_file(const std::string& name, const driver::Request& request,
                                         const driver::Report& report) {
  llvm::SmallString<256> target;
  if (is_stream(name) || fs::real_path(name, target))
    return std::nullopt;
  std::set<std::string> inputs = report.file_system->paths_read();
  inputs.insert(request.paths.begin(), request.paths.end());
  inputs.insert(request.option_files.begin(), request.option_files.end());
  const bool is_input = std::ranges::any_of(
      inputs, [&](const std::string& path) { return fs::equivalent(path, target); });
  if (!is_input && driver::language_of(target.str()) == driver::Language::Other)
    return std::nullopt;
  return Failure{concat(name, is_input ? " is an input of this run" : " is a source file",
                        ", so it is not overwritten; choose another file")};
}

Status write_report(const CommonOptions& common,
                    llvm::function_ref<void(llvm::raw_ostream&)> write) {
  if (is_stream(common.output_file))
    return write_to_stream(common, write);
  std::string text;
  llvm::raw_string_ostream stream(text);
  choose_colors(stream, common.color);
  write(stream);
  llvm::SmallString<256> path(common.output_file);
  std::error_code error = fs::make_absolute(path);
  error = error ? error : fs::create_directories(parent_path(path.str()));
  const std::optional<Failure> failure = error ? Failure{"it cannot be written: " + error.message()}
                                               : write_file(std::string(path), text);
  llvm::StringRef reason = failure ? llvm::StringRef(failure->reason) : "";
  reason.consume_front("it ");
  return failure ? fail(concat(common.output_file, ' ', reason.str())) : Status::Clean;
}

} // namespace kernlint::cli
