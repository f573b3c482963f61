// `check` and `kernels`: one analysis, shown in two ways.
#include "analyzer/driver/fixes/fixer.h"
#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/files/write_file.h"
#include "analyzer/source/search.h"
#include "analyzer/support/sorting.h"
#include "cli/interruption.h"
#include "cli/report_file.h"
#include "cli/request.h"
#include "cli/terminal.h"
#include "cli/watch.h"
#include "rules/all.h"

#include <llvm/Support/Format.h>

#include <algorithm>

namespace kernlint::cli {
namespace {

constexpr std::size_t max_slow_files = 5;
constexpr double slow_seconds = 0.5;

/// Freeing every syntax tree would only delay the exit.
void keep_until_exit(driver::Report& report) {
  [[maybe_unused]] static const python::Project* const kept = report.project.release();
}

Status status_of(const driver::Report& report) {
  return std::ranges::any_of(report.skipped, &Skipped::is_failure) ? Status::Failure
                                                                   : Status::Clean;
}

class Check {
public:
  Check(const CommonOptions& common, const CheckOptions& options, driver::Request request,
        OverlayFileSystem& files)
      : common_(common), options_(options), request_(std::move(request)), files_(files),
        stdin_path_(stdin_path(common, request_.directory)), progress_(request_, options.quiet) {}

  Status run() && {
    choose_colors(llvm::errs(), common_.color);
    interruptibly(request_.cancellation, [&] {
      repair_ = options_.add_ignore ? driver::suppress_all(files_, request_, *options_.add_ignore)
                : options_.fix || options_.diff
                    ? driver::repair(files_, request_, options_.unsafe_fixes)
                    : driver::Repair{driver::analyze(files_, request_)};
      progress_.erase();
    });
    for (const std::string& name : {common_.output_file, options_.new_baseline}) {
      if (const auto failure = check_output_file(name, request_, repair_.report))
        return fail(failure->reason);
    }
    Status status = options_.rewrites_files() ? write_fixes() : Status::Clean;
    status = std::max({status, status_of(repair_.report),
                       options_.diff                   ? show_diff()
                       : options_.new_baseline.empty() ? show_findings()
                                                       : write_baseline()});
    if (!options_.watch)
      keep_until_exit(repair_.report);
    return status == Status::Findings && options_.exit_zero ? Status::Clean : status;
  }

private:
  driver::Output output(llvm::raw_ostream& stream) const {
    return {stream, request_.directory, *severity_named(options_.fail_on), KERNLINT_VERSION};
  }

  std::size_t count_fixes() const {
    std::size_t count = 0;
    for (const auto& [path, rewrite] : repair_.rewrites)
      count += rewrite.fixes;
    return count;
  }

  static std::optional<Failure> write_fix(const std::string& path, const driver::Rewrite& rewrite) {
    const Result<std::string> now = real_file_system().read(path);
    if (!now)
      return now.failure();
    // Two links may lead to one file.
    if (*now == rewrite.after)
      return std::nullopt;
    return *now == rewrite.before ? write_file(path, rewrite.after)
                                  : Failure{"it was changed during the run"};
  }

  Status write_fixes() {
    const std::size_t unwritten = std::erase_if(repair_.rewrites, [&](const auto& entry) {
      const auto& [path, rewrite] = entry;
      const auto failure = path == stdin_path_ ? std::nullopt : write_fix(path, rewrite);
      if (failure) {
        fail(concat(relative_path(path, request_.directory), " is not fixed: ", failure->reason));
        files_.add(path, rewrite.before);
      }
      return failure.has_value();
    });
    if (unwritten == 0)
      return Status::Clean;
    repair_.report = driver::analyze(files_, request_);
    progress_.erase();
    return Status::Failure;
  }

  void show_skipped() const {
    for (const Skipped& skipped : repair_.report.skipped) {
      if (skipped.is_failure || common_.verbose || options_.fail_on_skipped)
        print_skipped(output(llvm::errs()), skipped);
    }
    if (common_.verbose)
      show_slowest();
  }

  /// Prints nothing for a run of at most `max_slow_files` files, or of quick ones.
  void show_slowest() const {
    const auto& times = repair_.report.seconds;
    std::vector<std::pair<std::string, double>> files(times.begin(), times.end());
    stable_sort_by(files, [](const auto& file) { return -file.second; });
    files.resize(files.size() > max_slow_files ? max_slow_files : 0);
    std::erase_if(files, [](const auto& file) { return file.second < slow_seconds; });
    if (!files.empty())
      llvm::errs() << "The slowest files:\n";
    for (const auto& [path, seconds] : files)
      llvm::errs() << llvm::format("%7.1f s  ", seconds)
                   << printable(relative_path(path, request_.directory)) << '\n';
  }

  Status show_diff() const {
    const Status status = write_report(common_, [&](llvm::raw_ostream& stream) {
      for (const auto& [path, rewrite] : repair_.rewrites)
        print_diff(output(stream), path, rewrite.before, rewrite.after);
    });
    show_skipped();
    if (!options_.quiet)
      llvm::errs() << (options_.add_ignore ? "Would suppress " : "Would fix ")
                   << counted(count_fixes(), "finding") << " in "
                   << counted(repair_.rewrites.size(), "file") << ".\n";
    return std::max(status, repair_.rewrites.empty() ? Status::Clean : Status::Findings);
  }

  void print_findings(llvm::raw_ostream& stream) const {
    using Print = void (*)(const driver::Output&, const driver::Report&);
    const std::map<std::string, Print> for_programs{{"json", driver::print_json},
                                                    {"sarif", driver::print_sarif},
                                                    {"github", driver::print_github},
                                                    {"gitlab", driver::print_gitlab},
                                                    {"junit", driver::print_junit}};
    driver::Output out = output(stream);
    out.with_assumptions = options_.show_assumptions;
    const driver::Report& report = repair_.report;
    const bool is_text = !for_programs.contains(common_.format);
    if (!is_text) {
      for_programs.at(common_.format)(out, report);
    } else if (options_.statistics) {
      print_statistics(out, report);
    } else {
      for (const Finding& finding : report.findings)
        common_.format == "full" ? print_full(out, finding) : print_concise(out, finding);
    }
    stream.flush();
    if (options_.show_assumptions && common_.format != "json")
      print_assumptions(is_text ? out : output(llvm::errs()), report);
    show_skipped();
    if (!is_text || options_.quiet)
      return;
    print_summary(out, report, options_.add_ignore ? 0 : count_fixes(), options_.unsafe_fixes);
    if (options_.add_ignore)
      stream << "Suppressed " << counted(count_fixes(), "finding") << " in "
             << counted(repair_.rewrites.size(), "file") << ".\n";
  }

  /// With `--fix`, standard output belongs to the source that came from standard input.
  Status show_findings() const {
    const bool echoes = options_.rewrites_files() && !stdin_path_.empty();
    Status status = echoes ? write_report({.color = "never"},
                                          [&](auto& stream) {
                                            driver::print_source(stream, *files_.read(stdin_path_));
                                          })
                           : Status::Clean;
    if (echoes && common_.output_file.empty())
      print_findings(llvm::errs());
    else
      status =
          std::max(status, write_report(common_, [&](auto& stream) { print_findings(stream); }));
    const driver::Report& report = repair_.report;
    const bool fails = (options_.fail_on_skipped && !report.skipped.empty()) ||
                       std::ranges::any_of(report.findings, [&](const Finding& finding) {
                         return finding.severity >= severity_named(options_.fail_on);
                       });
    return std::max(status, fails ? Status::Findings : Status::Clean);
  }

  /// A file that is there is updated, and one that is no baseline is left alone.
  Status write_baseline() const {
    show_skipped();
    const std::string path = absolute_path(options_.new_baseline, request_.directory);
    const Result<std::string> old = files_.read(path);
    Result<driver::Baseline> baseline =
        files_.kind(path) == FileKind::Missing || (old && old->empty())
            ? driver::Baseline(path)
            : driver::Baseline::read(files_, path);
    if (!baseline)
      return fail(failure_in(options_.new_baseline, baseline.failure()).reason);
    std::set<std::string> checked = repair_.report.files;
    for (const Skipped& skipped : repair_.report.skipped) {
      if (skipped.is_failure)
        checked.erase(skipped.path);
    }
    const auto has_run = [&](std::string_view name, const std::string& file) {
      const rules::Rule* rule = rules::find_rule(name);
      return rule && checked.contains(file) &&
             repair_.report.configurations->of_file(file).enables(*rule, file, request_.selection);
    };
    baseline->update(repair_.report.findings, has_run, files_);
    if (const auto failure = write_file(path, baseline->text()))
      return fail(failure_in(options_.new_baseline, *failure).reason);
    if (!options_.quiet)
      llvm::outs() << printable(options_.new_baseline) << " now lists "
                   << counted(baseline->size(), "finding") << ".\n";
    return Status::Clean;
  }

  const CommonOptions& common_;
  const CheckOptions& options_;
  driver::Request request_;
  OverlayFileSystem& files_;
  std::string stdin_path_;
  ProgressLine progress_;
  driver::Repair repair_;
};

} // namespace

Status check(const CommonOptions& common, const CheckOptions& options) {
  if (options.statistics && !is_one_of(common.format, "full concise"))
    return fail("`--statistics` is for the text formats");
  if (options.watch && llvm::is_contained(common.paths, "-"))
    return fail("`--watch` needs files, and cannot watch standard input");
  // A line break or `*/` would end the comment early, and a backslash would take in the next line.
  if (const std::string reason = options.add_ignore.value_or("");
      printable(reason) != reason || contains_any(reason, "\\ */"))
    return fail("the reason for `--add-ignore` must be one line, with no backslash and no `*/`");
  const auto check_once = [&](const FileSystem& disk) -> Result<Status> {
    OverlayFileSystem files(&disk);
    Result<driver::Request> request = make_request(common, options, files);
    if (!request)
      return request.failure();
    return Check(common, options, std::move(*request), files).run();
  };
  if (options.watch)
    return watch(check_once);
  const Result<Status> status = check_once(real_file_system());
  return status ? *status : fail(status.failure().reason);
}

Status list_kernels(const CommonOptions& common) {
  OverlayFileSystem files(&real_file_system());
  Result<driver::Request> request = make_request(common, {}, files);
  if (!request)
    return fail(request.failure().reason);
  request->with_bodies = common.verbose;
  request->with_proofs = true;
  request->with_maps = common.format == "html";
  ProgressLine progress(*request, false);
  driver::Report report;
  interruptibly(request->cancellation, [&] {
    report = driver::analyze(files, *request);
    progress.erase();
  });
  if (const auto failure = check_output_file(common.output_file, *request, report))
    return fail(failure->reason);
  const Status status = write_report(common, [&](llvm::raw_ostream& stream) {
    const driver::Output out{stream, request->directory};
    const auto print = common.format == "json"   ? driver::print_kernels_json
                       : common.format == "html" ? driver::print_kernels_html
                                                 : driver::print_kernels;
    print(out, report);
  });
  choose_colors(llvm::errs(), common.color);
  // Plain text on standard output names them itself.
  const bool shows_failures =
      common.output_file.empty() && common.format != "json" && common.format != "html";
  for (const Skipped& skipped : report.skipped) {
    if (skipped.is_failure && !shows_failures)
      driver::print_skipped({llvm::errs(), request->directory}, skipped);
  }
  keep_until_exit(report);
  return std::max(status, status_of(report));
}

} // namespace kernlint::cli
