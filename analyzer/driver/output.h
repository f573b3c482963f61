// Reports as text and as JSON.
#pragma once

#include "analyzer/driver/analyze.h"

#include <llvm/Support/raw_ostream.h>

namespace kernlint::driver {

/// Colours are used if the stream has them enabled.
struct Output {
  llvm::raw_ostream& stream;
  /// Paths are shown relative to it.
  std::string directory;

  std::string path(const std::string& absolute) const;
  /// `path:line:column`.
  std::string place(Span span) const;
};

// output_text.cpp

void print_concise(const Output& out, const Finding& finding);
void print_skipped(const Output& out, const Skipped& skipped);
/// The number of findings of each rule.
void print_statistics(const Output& out, const Report& report);
void print_summary(const Output& out, const Report& report);
void print_kernels(const Output& out, const Report& report);
/// `error[rule]: `, or without the rule if it is empty.
void print_heading(llvm::raw_ostream& stream, Severity severity, std::string_view rule);
llvm::raw_ostream::Colors color_of(Severity severity);

// output_snippet.cpp

/// With the lines of source that it is about.
void print_full(const Output& out, const Finding& finding);

// output_json.cpp

struct AccessCounts {
  std::size_t all = 0;
  std::size_t known = 0;
  std::size_t loaded = 0;
  std::size_t in_bounds = 0;
  std::size_t race_free = 0;
};
/// A place in a helper counts once, for the worst of the kernels that call it.
AccessCounts count_accesses(std::span<const Kernel> kernels);

void print_json(const Output& out, const Report& report);
void print_kernels_json(const Output& out, const Report& report);

} // namespace kernlint::driver
