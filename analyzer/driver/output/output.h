// Reports in each format. Paths and source text are data in all of them, whatever they hold.
#pragma once

#include "analyzer/driver/analyze.h"

#include <llvm/Support/raw_ostream.h>

namespace kernlint::driver {

/// Colours are used if the stream has them enabled.
struct Output {
  llvm::raw_ostream& stream;
  /// Paths are shown relative to it.
  std::string directory;

  /// The mildest severity that counts as a failure.
  Severity threshold = Severity::Warning;
  std::string_view version;
  /// Whether JSON gets the key `assumptions`.
  bool with_assumptions = false;

  /// For programs.
  std::string path(const std::string& absolute) const;
  /// For people: `path:line`, with the cell in a notebook, and only the parts that are not 0.
  std::string place(const std::string& absolute, Position position = {}) const;
  /// The same, with the column.
  std::string place(Span span) const;
};

// text.cpp

/// The message, its labels and its help, on several lines, for formats that show no source.
std::string describe(const Output& out, const Finding& finding);

void print_concise(const Output& out, const Finding& finding);
void print_skipped(const Output& out, const Skipped& skipped);
void print_assumptions(const Output& out, const Report& report);
/// The number of findings of each rule.
void print_statistics(const Output& out, const Report& report);
/// `fixed` findings are gone from the report. Unsafe fixes count as available if `is_unsafe`.
void print_summary(const Output& out, const Report& report, std::size_t fixed, bool is_unsafe);
void print_kernels(const Output& out, const Report& report);
/// `error[rule]: `, or without the rule if it is empty.
void print_heading(llvm::raw_ostream& stream, Severity severity, std::string_view rule);
llvm::raw_ostream::Colors color_of(Severity severity);

struct AccessCounts {
  std::size_t all = 0;
  std::size_t known = 0;
  std::size_t loaded = 0;
  std::size_t in_bounds = 0;
  std::size_t race_free = 0;
};
/// A place in a helper counts once, for the worst of the kernels that call it.
AccessCounts count_accesses(std::span<const Kernel> kernels);

// snippet.cpp

/// With the lines of source that it is about.
void print_full(const Output& out, const Finding& finding);

// json.cpp

void print_json(const Output& out, const Report& report);
void print_kernels_json(const Output& out, const Report& report);

// html.cpp

/// For HTML and XML alike.
std::string escape_markup(std::string_view text);
void print_kernels_html(const Output& out, const Report& report);

// sarif.cpp

void print_sarif(const Output& out, const Report& report);

// ci.cpp

void print_github(const Output& out, const Report& report);
void print_gitlab(const Output& out, const Report& report);
void print_junit(const Output& out, const Report& report);

struct TestCase {
  std::string file;
  std::string name;
  /// The element that says how it went: `failure`, `error`, `skipped` or `system-out`.
  std::string_view result;
  std::string summary;
  std::string text;
};
/// `if_empty` names the one test of a report with none, which some readers refuse.
void print_junit(const Output& out, const std::vector<TestCase>& cases, std::string_view if_empty);

// diff.cpp

/// The exact bytes. On a terminal or among colours, control characters are escaped.
void print_source(llvm::raw_ostream& stream, std::string_view text);
/// A unified diff, which `patch -p0` applies.
void print_diff(const Output& out, const std::string& path, std::string_view before,
                std::string_view after);

} // namespace kernlint::driver
