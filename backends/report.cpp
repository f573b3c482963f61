#include "backends/report.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/encoding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace kernlint::backends {
namespace {

using Colors = llvm::raw_ostream::Colors;

constexpr int format_version = 1;

std::string for_shell(std::string_view word) {
  const auto is_plain = [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("_-./=:,+@").contains(letter);
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain))
    return std::string(word);
  return concat(
      '\'',
      join(word, "", [](char letter) { return letter == '\'' ? "'\\''" : std::string(1, letter); }),
      '\'');
}

/// Of many paths, it names only those that matter.
std::string command_for(const driver::Output& out, const Results& results, const Verified& one) {
  std::vector<std::string> words{"kernlint", "verify"};
  if (results.paths.size() <= one.roots.size()) {
    llvm::append_range(words, results.paths);
  } else {
    for (const std::string& path : one.roots)
      words.push_back(out.path(path));
  }
  words.push_back("--kernel=" + one.kernel->name);
  llvm::append_range(words, results.options);
  return join(words, " ", for_shell);
}

/// None if the line is in no file that can be read.
Span span_at(const Results& results, const Line& line) {
  if (line.number == 0 || !line.path.starts_with('/'))
    return {};
  const auto file = results.report.project->sources().get(line.path, driver::format_of(line.path));
  return file ? span_of(**file, line.number) : Span();
}

std::string reason_of(const driver::Output& out, const Results& results, const Verdict& verdict) {
  const Span span = span_at(results, verdict.at);
  return span ? concat(out.place(span.file->path(), {span.start().cell, span.start().line}), ": ",
                       verdict.reason)
              : verdict.reason;
}

std::string name_of(const driver::Kernel& kernel) {
  return kernel.name.empty() ? "(unknown kernel)" : printable(kernel.name);
}

std::string place_of(const driver::Output& out, const driver::Kernel& kernel) {
  const Position start = kernel.definition.start();
  return out.place(kernel.definition.file->path(), {start.cell, start.line});
}

Colors color_of(Status status) {
  return status == Status::Failed         ? Colors::RED
         : status == Status::Inconclusive ? Colors::YELLOW
         : status == Status::Passed       ? Colors::GREEN
                                          : Colors::BLUE;
}

/// The Kokkos backend has only the host.
std::string_view place_of_runs(const Verified& one) {
  const Verdict& verdict = one.verdict;
  if (one.backend != Backend::Cuda)
    return {};
  return verdict.ran_on_host && verdict.ran_on_gpu ? " on the host and on the GPU"
         : verdict.ran_on_host                     ? " on the host"
         : verdict.ran_on_gpu                      ? " on the GPU"
                                                   : "";
}

void print_failure(const driver::Output& out, const Results& results, const Verified& one) {
  const Verdict& verdict = one.verdict;
  Finding finding{.message = verdict.reason,
                  .primary = {span_at(results, verdict.at).or_else(one.kernel->definition), ""},
                  .severity = Severity::Error};
  if (const Span other = span_at(results, verdict.other); other && other != finding.primary.span)
    finding.labels.push_back({other, verdict.reason.starts_with("iteration") ? "the other iteration"
                                                                             : "the other thread"});
  finding.help =
      concat("the inputs are ", verdict.inputs, ". To repeat it: ", command_for(out, results, one));
  print_full(out, finding);
}

} // namespace

void print_text(const driver::Output& out, const Results& results) {
  std::map<Status, std::size_t, std::greater<>> counts;
  for (const Verified& one : results.kernels) {
    const Verdict& verdict = one.verdict;
    ++counts[verdict.status];
    out.stream << place_of(out, *one.kernel) << ": " << name_of(*one.kernel) << ": ";
    out.stream.changeColor(color_of(verdict.status), true) << to_string(verdict.status);
    out.stream.resetColor() << place_of_runs(one);
    if (verdict.status == Status::Failed) {
      out.stream << '\n';
      print_failure(out, results, one);
      continue;
    }
    out.stream << ": " << printable(reason_of(out, results, verdict)) << '\n';
    if (!verdict.inputs.empty())
      out.stream << "    the inputs are " << printable(verdict.inputs) << '\n';
  }
  out.stream << counted(results.kernels.size(), "kernel") << (counts.empty() ? "" : ": ")
             << join(counts, ", ",
                     [](const auto& entry) {
                       return concat(entry.second, ' ', to_string(entry.first));
                     })
             << ".\n";
  if (!counts.contains(Status::Passed) && !counts.contains(Status::Failed))
    out.stream << "Nothing was verified: no kernel passed or failed.\n";
}

void print_json(const driver::Output& out, const Results& results) {
  llvm::json::OStream json(out.stream, 2);
  const auto place = [&](Span span) {
    json.attribute("path", as_utf8(out.path(span.file->path())));
    json.attribute("line", span.start().line);
    if (span.start().cell > 0)
      json.attribute("cell", span.start().cell);
  };
  const auto kernel = [&](const Verified& one) {
    const Verdict& verdict = one.verdict;
    json.attribute("name", as_utf8(one.kernel->name));
    place(one.kernel->definition);
    json.attribute("backend",
                   one.backend ? llvm::json::Value(std::string(to_string(*one.backend))) : nullptr);
    json.attribute("status", std::string(to_string(verdict.status)));
    json.attribute("reason", as_utf8(reason_of(out, results, verdict)));
    json.attributeArray("ran_on", [&] {
      if (verdict.ran_on_host)
        json.value("host");
      if (verdict.ran_on_gpu)
        json.value("gpu");
    });
    if (verdict.inputs.empty())
      return;
    json.attributeObject("run", [&] {
      place(span_at(results, verdict.at).or_else(one.kernel->definition));
      json.attribute("inputs", as_utf8(verdict.inputs));
      json.attribute("command", as_utf8(command_for(out, results, one)));
    });
  };
  json.object([&] {
    json.attribute("version", format_version);
    json.attributeArray("kernels", [&] {
      for (const Verified& one : results.kernels)
        json.object([&] { kernel(one); });
    });
  });
  out.stream << '\n';
}

// Only what ran and passed counts as a test that passed.
void print_junit(const driver::Output& out, const Results& results) {
  std::vector<driver::TestCase> cases;
  for (const Verified& one : results.kernels) {
    const Verdict& verdict = one.verdict;
    const std::string summary = concat(to_string(verdict.status), place_of_runs(one), ": ",
                                       reason_of(out, results, verdict));
    cases.push_back({out.place(one.kernel->definition.file->path()),
                     concat(name_of(*one.kernel), " at ", place_of(out, *one.kernel)),
                     verdict.status == Status::Failed   ? "failure"
                     : verdict.status == Status::Passed ? "system-out"
                                                        : "skipped",
                     summary,
                     verdict.inputs.empty() ? printable(summary)
                                            : concat(printable(summary), "\nthe inputs are ",
                                                     printable(verdict.inputs), "\nto repeat it: ",
                                                     printable(command_for(out, results, one)))});
  }
  print_junit(out, cases, "no kernels");
}

} // namespace kernlint::backends
