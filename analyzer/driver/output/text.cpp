#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/sorting.h"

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

/// Such as "2 kernels were not analysed".
std::vector<std::string> count_losses(const Report& report) {
  std::set<std::pair<std::string_view, std::uint32_t>> kernel_lines;
  for (const Kernel& kernel : report.kernels) {
    if (!kernel.skipped.empty())
      kernel_lines.emplace(kernel.definition.file->path(), kernel.definition.start().line);
  }
  const bool has_partial = report.kernels_partial() > 0;
  std::set<std::string_view> files;
  for (const Skipped& skipped : report.skipped) {
    const bool is_counted =
        skipped.kind == Skipped::Kind::Launch ||
        (skipped.kind == Skipped::Kind::Part && has_partial && skipped.line > 0) ||
        kernel_lines.contains({skipped.path, skipped.line});
    if (!is_counted)
      files.insert(skipped.path);
  }
  std::vector<std::string> losses;
  const auto add = [&](std::size_t count, std::string_view noun, std::string_view plural,
                       std::string_view loss) {
    if (count > 0)
      losses.push_back(concat(counted(count, noun, plural), count == 1 ? " was " : " were ", loss));
  };
  add(report.kernels_skipped(), "kernel", "kernels", "not analysed");
  add(report.kernels_partial(), "kernel", "kernels", "only partly analysed");
  add(std::ranges::count(report.skipped, Skipped::Kind::Launch, &Skipped::kind), "launch",
      "launches", "not understood");
  add(files.size(), "file", "files", "not fully analysed");
  return losses;
}

void print_fixable(const Output& out, const Report& report, bool is_unsafe) {
  std::size_t safe = 0;
  std::size_t unsafe = 0;
  for (const Finding& finding : report.findings) {
    if (finding.fix)
      ++(finding.fix->is_safe ? safe : unsafe);
  }
  std::vector<std::string> offers;
  if (safe > 0 && !is_unsafe)
    offers.push_back(concat(safe, " with `--fix`"));
  if (unsafe > 0 || (is_unsafe && safe > 0))
    offers.push_back(concat(safe + unsafe, " with `--fix --unsafe-fixes`"));
  if (!offers.empty())
    out.stream << "Fixable: " << join(offers, ", ") << ".\n";
}

void print_use(const Output& out, const Kernel& kernel, const Kernel::Use& use) {
  out.stream << "  " << (use.launch ? "launched at " + out.place(use.launch) : "for any caller")
             << (use.grid.empty() ? "" : " over " + use.grid)
             << (use.block.empty() ? "" : " blocks of " + use.block) << ": " << kernel.name << '('
             << printable(use.parameters) << ")\n";
  for (const ir::Kernel::Local& local : use.locals)
    out.stream << "    line " << local.span.start().line << ": " << local.name << ": " << local.type
               << '\n';
  out.stream << use.body;
}

/// One line for each reason, with the lines that it is the reason for.
void print_doubts(const Output& out, const Kernel& kernel, std::string_view Kernel::Access::* doubt,
                  std::string_view claim) {
  constexpr std::size_t max_lines = 6;
  std::map<std::string_view, std::set<std::uint32_t>> reasons;
  for (const auto& [place, access] : kernel.accesses) {
    if (!(access.*doubt).empty())
      reasons[access.*doubt].insert(place.first.start().line);
  }
  for (const auto& [reason, all] : reasons) {
    const std::vector<std::uint32_t> lines(
        all.begin(),
        std::next(all.begin(), static_cast<std::ptrdiff_t>(std::min(all.size(), max_lines))));
    out.stream << "    not proved " << claim << ": " << reason
               << (all.size() == 1 ? " (line " : " (lines ")
               << join(lines, ", ", [](std::uint32_t line) { return concat(line); })
               << (all.size() > max_lines ? ", ...)\n" : ")\n");
  }
}

void print_proofs(const Output& out, const Kernel& kernel) {
  const AccessCounts counts = count_accesses({&kernel, 1});
  if (counts.all == 0)
    return;
  out.stream << "  " << counted(counts.all, "access", "accesses") << ": " << counts.known
             << " with a known index, " << counts.in_bounds << " proved in bounds, "
             << counts.race_free << " proved free of races\n";
  print_doubts(out, kernel, &Kernel::Access::bounds, "in bounds");
  print_doubts(out, kernel, &Kernel::Access::races, "free of races");
}

} // namespace

AccessCounts count_accesses(std::span<const Kernel> kernels) {
  Kernel::Accesses all;
  for (const Kernel& kernel : kernels) {
    for (const auto& [place, access] : kernel.accesses)
      all[place].meet(access);
  }
  AccessCounts counts{all.size()};
  for (const auto& [place, access] : all) {
    counts.known += access.index == analyses::Source::Known ? 1 : 0;
    counts.loaded += access.index == analyses::Source::Loaded ? 1 : 0;
    counts.in_bounds += access.bounds.empty() ? 1 : 0;
    counts.race_free += access.races.empty() ? 1 : 0;
  }
  return counts;
}

std::string Output::path(const std::string& absolute) const {
  return as_utf8(relative_path(absolute, directory));
}

std::string Output::place(const std::string& absolute, Position position) const {
  const auto part = [](std::string_view mark, std::uint32_t number) {
    return number > 0 ? concat(mark, number) : "";
  };
  const std::string name = printable(path(absolute));
  // A CI runner takes a line that starts with `::` for a command.
  return concat(llvm::StringRef(name).ltrim().starts_with("::") ? "./" : "", name,
                part(":cell ", position.cell), part(":", position.line),
                part(":", position.column));
}

std::string Output::place(Span span) const { return place(span.file->path(), span.start()); }

std::string describe(const Output& out, const Finding& finding) {
  std::string text = printable(finding.message);
  for (const Label& label : finding.labels)
    text += concat('\n', out.place(label.span), ": ", printable(label.message));
  return finding.help.empty() ? text : concat(text, "\nhelp: ", printable(finding.help));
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
  out.stream << printable(finding.message) << '\n';
}

void print_skipped(const Output& out, const Skipped& skipped) {
  out.stream << out.place(skipped.path, {skipped.cell, skipped.line}) << ": ";
  if (skipped.is_failure)
    print_heading(out.stream, Severity::Error, "");
  out.stream << printable(skipped.describe()) << '\n';
}

void print_assumptions(const Output& out, const Report& report) {
  for (const auto& [place, assumption] : report.assumptions)
    out.stream << out.place(place) << ": assumed[" << assumption->name
               << "]: " << assumption->statement << '\n';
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

void print_summary(const Output& out, const Report& report, std::size_t fixed, bool is_unsafe) {
  out.stream << "Checked " << counted(report.kernels.size(), "kernel") << " in "
             << counted(report.files.size(), "file") << ": " << count_findings(report) << '.';
  if (fixed > 0)
    out.stream << " Fixed " << counted(fixed, "finding") << '.';
  if (report.baselined > 0)
    out.stream << " The baseline hides " << counted(report.baselined, "finding") << '.';
  if (const std::vector<std::string> losses = count_losses(report); !losses.empty())
    out.stream << ' ' << join(losses, "; ") << " (`-v` says where and why).";
  out.stream << '\n';
  print_fixable(out, report, is_unsafe);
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
    for (const std::string& requirement : kernel.contract())
      out.stream << "  requires: " << printable(requirement) << '\n';
    print_proofs(out, kernel);
  }
  for (const Skipped& skipped : report.skipped)
    print_skipped(out, skipped);
  if (const AccessCounts counts = count_accesses(report.kernels); counts.all > 0) {
    const auto share = [&](std::size_t part) { return concat(100 * part / counts.all, '%'); };
    out.stream << "Of " << counted(counts.all, "access", "accesses") << ", " << share(counts.known)
               << " have a known index and " << share(counts.loaded) << " a loaded one.\n"
               << share(counts.in_bounds) << " are proved in bounds, and "
               << share(counts.race_free) << " free of races.\n";
    if (counts.in_bounds < counts.all || counts.race_free < counts.all)
      out.stream << "An access that is not proved may well be correct. `kernlint check` reports "
                    "the faults.\n";
  }
  out.stream << "Found " << counted(report.kernels.size(), "kernel") << " in "
             << counted(report.files.size(), "file") << ": "
             << report.kernels.size() - report.kernels_skipped() << " analysed"
             << (report.kernels_partial() > 0
                     ? concat(" (", report.kernels_partial(), " only partly)")
                     : "")
             << ", " << report.kernels_skipped() << " not.\n";
}

} // namespace kernlint::driver
