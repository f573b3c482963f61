// SARIF 2.1.0, with what GitHub's code scanning reads of it.
#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "rules/all.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace kernlint::driver {
namespace {

using llvm::json::Array;
using llvm::json::Object;

/// SARIF reads `[text](1)` as a link, and `{0}` as a placeholder.
Object message(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_brace = text[at] == '{' || text[at] == '}';
    const bool ends_link = text.substr(at).starts_with("](");
    plain += concat(ends_link ? "\\" : "", std::string(is_brace ? 2 : 1, text[at]));
  }
  return Object{{"text", as_utf8(plain)}};
}

Object artifact(const Output& out, const std::string& path) {
  const std::string uri = join(relative_path(path, out.directory), "", [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("/-._~").contains(letter)
               ? std::string(1, letter)
               : '%' + llvm::toHex({&letter, 1});
  });
  return Object{{"uri", uri}};
}

/// A line of a cell is no line of the notebook's file.
Object region(Span span) {
  const Position start = span.start();
  const Position end = span.file->position(span.end);
  if (start.cell > 0)
    return Object{{"startLine", 1}};
  return Object{{"startLine", start.line},
                {"startColumn", start.column},
                {"endLine", end.line},
                {"endColumn", end.column}};
}

Object location(const Output& out, const Label& label) {
  const std::string cell = label.span.start().cell > 0 ? out.place(label.span) + ": " : "";
  return Object{
      {"physicalLocation", Object{{"artifactLocation", artifact(out, label.span.file->path())},
                                  {"region", region(label.span)}}},
      {"message", message(cell + printable(label.message))}};
}

Object describe(const rules::Rule& rule) {
  const std::string page = manual_page(rule);
  return Object{{"id", std::string(rule.name)},
                {"shortDescription", Object{{"text", std::string(rule.summary)}}},
                {"fullDescription", Object{{"text", std::string(rule.summary)}}},
                {"help", Object{{"text", page}, {"markdown", page}}},
                {"defaultConfiguration", Object{{"level", std::string(to_string(rule.severity))}}},
                {"properties", Object{{"tags", Array{std::string(rule.framework())}}}}};
}

Object describe(const Output& out, const Fix& fix) {
  Array replacements;
  for (const Edit& edit : fix.edits)
    replacements.push_back(Object{{"deletedRegion", region(edit.span)},
                                  {"insertedContent", Object{{"text", edit.text}}}});
  Object change{{"artifactLocation", artifact(out, fix.edits.front().span.file->path())},
                {"replacements", std::move(replacements)}};
  return Object{{"description", message(printable(fix.message))},
                {"artifactChanges", Array{std::move(change)}}};
}

Object result(const Output& out, const Finding& finding) {
  Array related;
  for (const Label& label : finding.labels) {
    Object one = location(out, label);
    one["id"] = related.size() + 1;
    related.push_back(std::move(one));
  }
  const Span span = finding.primary.span;
  const std::string text =
      concat(span.start().cell > 0 ? out.place(span) + ": " : "", printable(finding.message),
             finding.help.empty() ? "" : "\nhelp: ", printable(finding.help));
  Object object{{"ruleId", std::string(finding.rule)},
                {"level", std::string(to_string(*finding.severity))},
                {"message", message(text)},
                {"locations", Array{location(out, finding.primary)}},
                {"relatedLocations", std::move(related)},
                {"partialFingerprints", Object{{"primaryLocationLineHash", finding.fingerprint}}}};
  if (finding.fix && finding.fix->is_safe && finding.fix->edits.front().span.start().cell == 0)
    object["fixes"] = Array{describe(out, *finding.fix)};
  return object;
}

Object invocation(const Output& out, const Report& report) {
  Array notifications;
  for (const Skipped& skipped : report.skipped) {
    Object place{{"artifactLocation", artifact(out, skipped.path)}};
    if (skipped.line > 0 && skipped.cell == 0)
      place["region"] = Object{{"startLine", skipped.line}};
    notifications.push_back(
        Object{{"level", skipped.is_failure ? "error" : "note"},
               {"message", message(printable(skipped.describe()))},
               {"locations", Array{Object{{"physicalLocation", std::move(place)}}}}});
  }
  return Object{{"executionSuccessful", std::ranges::none_of(report.skipped, &Skipped::is_failure)},
                {"toolExecutionNotifications", std::move(notifications)}};
}

} // namespace

void print_sarif(const Output& out, const Report& report) {
  Array described;
  for (const rules::Rule* rule : rules::all_rules()) {
    if (std::ranges::count(report.findings, rule->name, &Finding::rule) > 0)
      described.push_back(describe(*rule));
  }
  Array results;
  for (const Finding& finding : report.findings)
    results.push_back(result(out, finding));
  Object tool{
      {"name", "kernlint"}, {"version", std::string(out.version)}, {"rules", std::move(described)}};
  Object run{{"tool", Object{{"driver", std::move(tool)}}},
             {"columnKind", "unicodeCodePoints"},
             {"invocations", Array{invocation(out, report)}},
             {"results", std::move(results)}};
  llvm::json::OStream(out.stream, 2)
      .value(Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Array{std::move(run)}}});
  out.stream << '\n';
}

} // namespace kernlint::driver
