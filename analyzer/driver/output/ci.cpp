// GitHub's annotations, GitLab's Code Quality and JUnit. None of them knows a notebook's cells, so
// there a finding stands at line 1, and its message gives the place.
#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace kernlint::driver {
namespace {

std::string percent_encoded(std::string_view text, llvm::StringRef special) {
  return join(text, "", [&](char letter) {
    return special.contains(letter) ? '%' + llvm::toHex({&letter, 1}) : std::string(1, letter);
  });
}

std::string github_property(std::string_view text) {
  return percent_encoded(printable(text), "%:,");
}

std::string github_range(Span span) {
  const Position start = span.start();
  const Position end = span.file->position(span.end);
  if (start.cell > 0)
    return "line=1";
  // GitHub takes columns only within one line, and its end is inclusive.
  return concat(
      "line=", start.line, ",endLine=", end.line,
      start.line == end.line
          ? concat(",col=", start.column, ",endColumn=", std::max(start.column, end.column - 1))
          : "");
}

std::string to_xml(const TestCase& test) {
  const std::string message =
      test.result == "system-out"
          ? ""
          : concat(" message=\"", escape_markup(printable(test.summary)), '"');
  return concat("    <testcase classname=\"", escape_markup(test.file), "\" name=\"",
                escape_markup(test.name), "\">\n      <", test.result, message, '>',
                escape_markup(test.text), "</", test.result, ">\n    </testcase>\n");
}

} // namespace

void print_github(const Output& out, const Report& report) {
  const auto annotate = [&](std::string_view level, std::string_view title, const std::string& path,
                            std::string_view range, std::string_view text) {
    out.stream << "::" << level << " title=" << github_property(title)
               << ",file=" << github_property(out.path(path)) << ',' << range
               << "::" << percent_encoded(text, "%\n") << '\n';
  };
  for (const Finding& finding : report.findings) {
    const Span span = finding.primary.span;
    annotate(finding.severity == Severity::Note ? "notice" : to_string(*finding.severity),
             concat("kernlint (", finding.rule, ')'), span.file->path(), github_range(span),
             concat(out.place(span), ": ", describe(out, finding)));
  }
  for (const Skipped& skipped : report.skipped) {
    if (skipped.is_failure)
      annotate("error", "kernlint", skipped.path,
               concat("line=", skipped.cell > 0 ? 1 : std::max(skipped.line, 1U)),
               printable(skipped.describe()));
  }
}

void print_gitlab(const Output& out, const Report& report) {
  using llvm::json::Object;
  llvm::json::Array issues;
  for (const Finding& finding : report.findings) {
    const Span span = finding.primary.span;
    const bool is_in_cell = span.start().cell > 0;
    Object lines{{"begin", is_in_cell ? 1 : span.start().line},
                 {"end", is_in_cell ? 1 : span.file->position(span.end).line}};
    issues.push_back(Object{
        {"check_name", std::string(finding.rule)},
        {"description", concat(is_in_cell ? out.place(span) + ": " : "", finding.rule, ": ",
                               printable(finding.message))},
        {"severity",
         std::array{"info", "minor", "major"}[static_cast<std::size_t>(*finding.severity)]},
        {"fingerprint", finding.fingerprint},
        {"location", Object{{"path", out.path(span.file->path())}, {"lines", std::move(lines)}}}});
  }
  llvm::json::OStream(out.stream, 2).value(std::move(issues));
  out.stream << '\n';
}

void print_junit(const Output& out, const std::vector<TestCase>& cases, std::string_view if_empty) {
  const auto count = [&](std::string_view result) {
    return std::ranges::count(cases, result, &TestCase::result);
  };
  const std::string totals =
      concat("name=\"kernlint\" tests=\"", std::max<std::size_t>(cases.size(), 1), "\" failures=\"",
             count("failure"), "\" errors=\"", count("error"), '"');
  out.stream << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites " << totals
             << ">\n  <testsuite " << totals << " skipped=\"" << count("skipped") << "\">\n"
             << (cases.empty()
                     ? concat("    <testcase classname=\"kernlint\" name=\"", if_empty, "\"/>\n")
                     : join(cases, "", to_xml))
             << "  </testsuite>\n</testsuites>\n";
}

void print_junit(const Output& out, const Report& report) {
  std::vector<TestCase> cases;
  for (const Finding& finding : report.findings) {
    const Span span = finding.primary.span;
    cases.push_back({out.place(span.file->path()), concat(finding.rule, " at ", out.place(span)),
                     finding.severity >= out.threshold ? "failure" : "system-out", finding.message,
                     describe(out, finding)});
  }
  for (const Skipped& skipped : report.skipped) {
    cases.push_back({out.place(skipped.path),
                     "not analysed: " + out.place(skipped.path, {skipped.cell, skipped.line}),
                     skipped.is_failure ? "error" : "skipped", skipped.reason,
                     printable(skipped.reason)});
  }
  print_junit(out, cases, "no findings");
}

} // namespace kernlint::driver
