// The command line's grammar.
#include "analyzer/support/spelling.h"
#include "cli/commands.h"

#include <CLI/CLI.hpp>

#ifdef __GLIBC__
#include "cli/compiler_flags.h"

#include <malloc.h>
#endif

namespace kernlint::cli {
namespace {

/// An option that may be repeated, and takes one list with commas each time.
void add_list(CLI::App& command, const std::string& name, std::vector<std::string>& values,
              const std::string& type, const std::string& description) {
  command.add_option(name, values, description)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all()
      ->type_name(type);
}

void add_choice(CLI::App& command, const std::string& name, std::string& value,
                const std::vector<std::string>& choices, const std::string& description) {
  const auto check = [choices](const std::string& given) {
    return llvm::is_contained(choices, given)
               ? ""
               : concat("there is no choice `", given, "`; ",
                        did_you_mean(given, choices, "there are " + quoted_list(choices)));
  };
  command.add_option(name, value, concat(description, " [default: ", value, ']'))
      ->check(check)
      ->type_name(join(choices, "|"));
}

void add_configuration(CLI::App& command, CommonOptions& options) {
  CLI::Option* given =
      command
          .add_option("--config", options.configuration,
                      "Use this configuration for all files: a YAML file, or a pyproject.toml")
          ->type_name("FILE");
  command.add_flag("--isolated", options.isolated, "Use no configuration file")->excludes(given);
  add_list(command, "--target", options.targets, "NAME",
           "What the code is for: gpu, tpu, an architecture such as sm_90, or a fork of Triton");
}

void add_common(CLI::App& command, CommonOptions& options,
                const std::vector<std::string>& formats) {
  constexpr unsigned max_jobs = 1024;
  command.option_defaults()->take_last();
  command
      .add_option("paths", options.paths, "Files and folders; `-` is standard input [default: .]")
      ->take_all()
      ->type_name("PATH");
  add_choice(command, "--output-format", options.format, formats, "The format of the report");
  command.add_option("-o,--output-file", options.output_file, "Write the report to this file")
      ->type_name("FILE");
  command
      .add_option("--stdin-filename", options.stdin_filename,
                  "The file name to assume for standard input")
      ->type_name("PATH");
  command.add_option("-j,--jobs", options.jobs, "The number of threads [default: all cores]")
      ->check(CLI::Range(0U, max_jobs).description(""))
      ->type_name("N");
  add_choice(command, "--color", options.color, {"auto", "always", "never"}, "When to use colours");
  command
      .add_option("-p,--compile-commands", options.database,
                  "The build folder with compile_commands.json [default: look for one]")
      ->type_name("BUILD_DIR");
  add_configuration(command, options);
  command.add_flag("--no-cache", options.no_cache, "Neither read nor write the caches");
  command.footer("Flags after `--`, such as -I and -D, apply to every C++ file.");
  command.add_flag("--force-exclude", options.force_exclude,
                   "Leave out excluded files even if they are named");
}

void add_check(CLI::App& command, CheckOptions& options, std::vector<std::string>& selected) {
  add_choice(command, "--fail-on", options.fail_on, {"error", "warning", "note"},
             "Exit with 1 for findings of this severity or a higher one");
  command.add_flag("--fail-on-skipped", options.fail_on_skipped,
                   "Exit with 1 if a kernel, a launch or a file was not analysed in full");
  command.add_flag("--show-assumptions", options.show_assumptions,
                   "List the suspected faults that were not reported because of an assumption");
  command.add_flag("--exit-zero", options.exit_zero, "Exit with 0 even if there are findings");
  command.add_flag("--statistics", options.statistics, "Count the findings of each rule");
  command.add_flag("-q,--quiet", options.quiet, "Show the findings and no summary");
  add_list(command, "--select", selected, "RULES",
           "Turn on only these rules, frameworks or groups");
  add_list(command, "--extend-select", options.selection.extend_select, "RULES",
           "Turn these rules on too");
  add_list(command, "--ignore", options.selection.ignore, "RULES", "Turn these rules off");
  CLI::Option* fix = command.add_flag("--fix", options.fix, "Apply the safe fixes");
  command.add_flag(
      "--unsafe-fixes", options.unsafe_fixes,
      "With --fix or --diff, also use the fixes that may change what working code does");
  CLI::Option* diff =
      command.add_flag("--diff", options.diff, "Show the changes as a diff, and write no file");
  CLI::Option* baseline = command
                              .add_option("--baseline", options.baseline,
                                          "Hide the findings that this baseline file lists")
                              ->type_name("FILE");
  CLI::Option* record =
      command
          .add_option("--write-baseline", options.new_baseline,
                      "Record the findings in this baseline file, and exit with 0")
          ->excludes(baseline, fix, diff)
          ->type_name("FILE");
  // As a flag it takes a value only after `=`, so a path that follows is never read as the reason.
  CLI::Option* suppress =
      command.add_flag("--add-ignore")
          ->description(
              "Write a suppression comment for each finding; --add-ignore=REASON adds a reason")
          ->each(
              [&](const std::string& given) { options.add_ignore = given == "true" ? "" : given; })
          ->excludes(fix, record);
  command.add_flag("-w,--watch", options.watch, "Check again whenever a file changes")
      ->excludes(fix, record, suppress);
  command
      .add_option("--shard", options.shard, "Split the files into N parts, and check only part I")
      ->type_name("I/N");
}

void add_verify(CLI::App& command, VerifyOptions& options) {
  constexpr unsigned max_seconds = 1'000'000;
  add_choice(command, "--backend", options.backend, {"kokkos", "cuda"},
             "The framework to compile and run the kernels with");
  command.add_option("--kernel", options.kernels, "Verify only the kernels with this name")
      ->allow_extra_args(false)
      ->take_all()
      ->type_name("NAME");
  command.add_flag("--confirm", options.confirm,
                   "Run the kernels that have findings, to reproduce those findings");
  command.add_flag("--fail-on-skipped", options.fail_on_skipped,
                   "Exit with 1 if a kernel for this backend did not pass, or if there is none");
  command
      .add_option("--emit", options.project_folder,
                  "Also write the test programs as a standalone CMake project")
      ->type_name("DIR");
  command
      .add_option("--build-dir", options.build_folder,
                  "Where builds are kept [default: the cache folder]")
      ->type_name("DIR");
  command
      .add_option("--seed", options.seed, "The random seed for the generated inputs [default: 0]")
      ->check(CLI::Validator(CLI::NonNegativeNumber).description(""))
      ->type_name("N");
  command.add_option("--timeout", options.seconds, "The time limit for each run [default: 30]")
      ->check(CLI::Range(1U, max_seconds).description(""))
      ->type_name("SECONDS");
}

/// The message for the first word that is no command, or no option of the command.
std::string describe_unknown(CLI::App& app) {
  const std::vector<CLI::App*> given = app.get_subcommands();
  const std::string word = app.remaining(true).front();
  const std::string help =
      concat("see `kernlint ", given.empty() ? "" : given[0]->get_name() + " ", "--help`");
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : (given.empty() ? app : *given[0]).get_options()) {
      for (const std::string& name : option->get_lnames())
        known.push_back("--" + name);
    }
    const std::string name = word.substr(0, word.find('='));
    return concat("there is no option `", name, "`; ", did_you_mean(name, known, help));
  }
  if (!given.empty())
    return concat('`', word, "` was not expected; ", help);
  for (const CLI::App* command : app.get_subcommands({}))
    known.push_back(command->get_name());
  const bool is_path = real_file_system().kind(word) != FileKind::Missing;
  return concat(
      "there is no command `", word, "`; ",
      did_you_mean(word, known, is_path ? concat("did you mean `check ", word, "`?") : help));
}

Status run(int count, char** arguments) {
  CLI::App app("Finds faults in compute kernels without running them.", "kernlint");
  app.set_version_flag("-V,--version", "kernlint " KERNLINT_VERSION);
  app.require_subcommand(0, 1);

  CommonOptions common;
  CheckOptions options;
  CLI::App& checking = *app.add_subcommand("check", "Check files and folders");
  add_common(checking, common, {"full", "concise", "json", "sarif", "github", "gitlab", "junit"});
  std::vector<std::string> selected;
  add_check(checking, options, selected);
  checking.add_flag("-v,--verbose", common.verbose,
                    "Also list what was not analysed, and the slowest files");
  CLI::App& listing = *app.add_subcommand(
      "kernels", "List each kernel with its launches and types, or why it was skipped");
  add_common(listing, common, {"full", "json", "html"});
  listing.add_flag("-v,--verbose", common.verbose,
                   "Also print each kernel's IR and the types of its variables");
  VerifyOptions verifying_options;
  CLI::App& verifying = *app.add_subcommand(
      "verify", "Compile kernels and run them. It is the only command that runs your code");
  add_common(verifying, common, {"full", "json", "junit"});
  add_verify(verifying, verifying_options);
  for (CLI::App* command : {&checking, &listing, &verifying})
    add_list(*command, "--exclude", common.exclude, "PATTERNS",
             "Leave out paths, written as in .gitignore");

  std::string rule;
  bool all = false;
  bool assumptions = false;
  CLI::App& explaining = *app.add_subcommand("rule", "Explain a rule; with no name, list them");
  CLI::Option* name =
      explaining.add_option("name", rule, "A rule, a framework or a group")->type_name("NAME");
  CLI::Option* every = explaining.add_flag("--all", all, "Explain every rule")->excludes(name);
  explaining
      .add_flag("--assumptions", assumptions,
                "Explain the assumptions under which faults go unreported")
      ->excludes(name, every);

  CLI::App& serving =
      *app.add_subcommand("server", "Run the language server (LSP) on standard input and output");
  // Many clients add these. The server ends with its input, so it needs no process to watch.
  serving.add_flag("--stdio")->group("");
  serving.add_option("--clientProcessId")->group("");

  CLI::App& examining = *app.add_subcommand(
      "doctor", "Show the configuration, versions and tools that a run here would use");
  add_configuration(examining, common);
  const CLI::App& cleaning = *app.add_subcommand("clean", "Remove the caches");

  std::vector<std::string> words(arguments + 1, arguments + count);
  common.compiler_flags = take_compiler_flags(words);
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Status::Clean;
  } catch (const CLI::ExtrasError&) {
    return fail(describe_unknown(app));
  } catch (const CLI::ParseError& error) {
    return fail(error.what());
  }
  if (!selected.empty())
    options.selection.select = selected;
  if (checking)
    return check(common, options);
  if (listing)
    return list_kernels(common);
  if (verifying)
    return verify(common, verifying_options);
  if (explaining)
    return assumptions ? explain_assumptions() : explain_rule(rule, all);
  if (serving)
    return serve();
  if (examining)
    return doctor(common);
  if (cleaning)
    return clean();
  std::cerr << app.help();
  return Status::Failure;
}

} // namespace
} // namespace kernlint::cli

int main(int count, char** arguments) {
  using namespace kernlint::cli;
#ifdef __GLIBC__
  // By default a thread's heap grows by a system call for every few pages.
  mallopt(M_TOP_PAD, 16 << 20);
#endif
  try {
    return static_cast<int>(run(count, arguments));
  } catch (const std::exception& error) {
    return static_cast<int>(fail(error.what()));
  }
}
