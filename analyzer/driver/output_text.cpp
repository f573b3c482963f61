#include "analyzer/driver/output.h"
#include "analyzer/source/path.h"
#include "analyzer/source/sorting.h"

#include <llvm/Support/Format.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

using Colors = llvm::raw_ostream::Colors;

std::string count_findings(const Report& report) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (const auto count = std::ranges::count(report.findings, severity, &Finding::severity))
      counts.push_back(counted(count, to_string(severity)));
  }
  return counts.empty() ? "no findings" : join(counts, ", ");
}

void print_use(const Output& out, const Kernel& kernel, const Kernel::Use& use) {
  out.stream << "  " << (use.launch ? "launched at " + out.place(use.launch) : "for any caller")
             << (use.grid.empty() ? "" : " over " + use.grid)
             << (use.block.empty() ? "" : " blocks of " + use.block) << ": " << kernel.name << '('
             << use.parameters << ")\n"
             << use.body;
}

} // namespace

std::string Output::path(const std::string& absolute) const {
  return relative_path(absolute, directory);
}

std::string Output::place(Span span) const {
  const Position start = span.start();
  return concat(path(span.file->path()), ':', start.line, ':', start.column);
}

Colors color_of(Severity severity) {
  return severity == Severity::Error     ? Colors::RED
         : severity == Severity::Warning ? Colors::YELLOW
                                         : Colors::CYAN;
}

void print_heading(llvm::raw_ostream& stream, Severity severity, std::string_view rule) {
  stream.changeColor(color_of(severity), true)
      << to_string(severity) << (rule.empty() ? "" : concat('[', rule, ']'));
  stream.resetColor() << ": ";
}

void print_concise(const Output& out, const Finding& finding) {
  out.stream << out.place(finding.primary.span) << ": ";
  print_heading(out.stream, *finding.severity, finding.rule);
  out.stream << finding.message << '\n';
}

void print_skipped(const Output& out, const Skipped& skipped) {
  out.stream << out.path(skipped.path) << (skipped.line > 0 ? concat(':', skipped.line) : "")
             << ": ";
  if (skipped.is_failure)
    print_heading(out.stream, Severity::Error, "");
  out.stream << "not analysed: " << skipped.reason << '\n';
}

void print_statistics(const Output& out, const Report& report) {
  std::map<std::string_view, int> counts;
  for (const Finding& finding : report.findings)
    ++counts[finding.rule];
  std::vector<std::pair<std::string_view, int>> rows(counts.begin(), counts.end());
  stable_sort_by(rows, [](const auto& row) { return -row.second; });
  constexpr unsigned width = 5;
  for (const auto& [rule, count] : rows)
    out.stream << llvm::format_decimal(count, width) << "  " << rule << '\n';
}

void print_summary(const Output& out, const Report& report) {
  const std::size_t kernels = report.kernels_skipped();
  std::set<std::pair<std::string_view, std::uint32_t>> kernel_lines;
  for (const Kernel& kernel : report.kernels) {
    if (!kernel.skipped.empty())
      kernel_lines.emplace(kernel.definition.file->path(), kernel.definition.start().line);
  }
  std::set<std::string_view> files;
  for (const Skipped& skipped : report.skipped) {
    if (!kernel_lines.contains({skipped.path, skipped.line}))
      files.insert(skipped.path);
  }
  out.stream << "Checked " << counted(report.kernels.size(), "kernel") << " in "
             << counted(report.files, "file") << ": " << count_findings(report) << '.';
  std::vector<std::string> left;
  if (kernels > 0)
    left.push_back(counted(kernels, "kernel"));
  if (!files.empty())
    left.push_back(counted(files.size(), "file"));
  if (!left.empty()) {
    out.stream << ' ' << join(left, " and ") << (kernels + files.size() == 1 ? " was" : " were")
               << (files.empty() ? " not analysed" : " not fully analysed")
               << " (see `kernlint kernels`).";
  }
  out.stream << '\n';
}

void print_kernels(const Output& out, const Report& report) {
  for (const Kernel& kernel : report.kernels) {
    if (!kernel.skipped.empty())
      continue;
    out.stream << out.place(kernel.definition) << ": " << kernel.framework << " kernel ";
    out.stream.changeColor(Colors::SAVEDCOLOR, true) << kernel.name;
    out.stream.resetColor() << '\n';
    for (const Kernel::Use& use : kernel.uses)
      print_use(out, kernel, use);
  }
  for (const Skipped& skipped : report.skipped)
    print_skipped(out, skipped);
  out.stream << "Found " << counted(report.kernels.size(), "kernel") << " in "
             << counted(report.files, "file") << ": "
             << report.kernels.size() - report.kernels_skipped() << " analysed, "
             << report.kernels_skipped() << " not.\n";
}

} // namespace kernlint::driver
