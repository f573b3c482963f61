// The subcommands, once their arguments are parsed.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::cli {

enum class Status : std::uint8_t { Clean, Findings, Failure };

/// What `check`, `kernels` and `verify` share.
struct CommonOptions {
  std::vector<std::string> paths;
  std::vector<std::string> exclude;
  bool force_exclude = false;
  std::string stdin_filename = "stdin.py";
  std::string format = "full";
  std::string output_file;
  std::string color = "auto";
  std::string configuration;
  bool isolated = false;
  std::vector<std::string> targets;
  /// A compilation database, or the folder that holds it.
  std::string database;
  /// What follows `--`.
  std::vector<std::string> compiler_flags;
  bool no_cache = false;
  unsigned jobs = 0;
  bool verbose = false;
};

struct CheckOptions {
  driver::Selection selection;
  std::string fail_on = "warning";
  bool fail_on_skipped = false;
  bool show_assumptions = false;
  bool exit_zero = false;
  bool statistics = false;
  bool quiet = false;
  bool fix = false;
  bool unsafe_fixes = false;
  bool diff = false;
  /// The reason to give in the comments of `--add-ignore`. It may be empty.
  std::optional<std::string> add_ignore;
  bool watch = false;
  std::string baseline;
  std::string new_baseline;
  /// `I/N`.
  std::string shard;

  bool rewrites_files() const { return (fix || add_ignore) && !diff; }
};

struct VerifyOptions {
  std::string backend = "kokkos";
  std::vector<std::string> kernels;
  bool confirm = false;
  bool fail_on_skipped = false;
  std::string project_folder;
  std::string build_folder;
  std::uint64_t seed = 0;
  unsigned seconds = 30;
};

Status check(const CommonOptions& common, const CheckOptions& options);
Status list_kernels(const CommonOptions& common);
Status verify(const CommonOptions& common, const VerifyOptions& given);
/// Prints a rule's page. For a framework, a group or no name it lists the rules, or with `all`
/// prints their pages.
Status explain_rule(const std::string& name, bool all);
Status explain_assumptions();
Status doctor(const CommonOptions& common);
Status clean();
Status serve();

/// Tells the user of a wrong call.
Status fail(std::string_view reason);

} // namespace kernlint::cli
