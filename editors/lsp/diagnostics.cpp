#include "editors/lsp/diagnostics.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/files/write_file.h"
#include "editors/lsp/uri.h"
#include "rules/all.h"

#include <llvm/Support/FileSystem.h>

namespace kernlint::lsp {
namespace {

enum class Level : std::uint8_t { Error = 1, Warning, Information, Hint };

Level level_of(Severity severity) {
  return severity == Severity::Error     ? Level::Error
         : severity == Severity::Warning ? Level::Warning
                                         : Level::Information;
}

json::Object make_diagnostic(Range range, Level level, std::string_view code,
                             const std::string& message) {
  return json::Object{{"range", range},
                      {"severity", static_cast<int>(level)},
                      {"source", "kernlint"},
                      {"code", std::string(code)},
                      {"message", as_utf8(message)}};
}

json::Value related(const Location& location, const std::string& message) {
  return json::Object{{"location", location}, {"message", as_utf8(message)}};
}

/// A failure that costs the whole file is a warning. Anything less is a hint, which editors show
/// discreetly.
std::pair<std::string, json::Object> describe_gap(const View& view, const Skipped& gap) {
  const bool is_own = gap.path == view.document.path;
  const Location place =
      view.locate(view.document.path, is_own ? gap.cell : 0, is_own ? gap.line : 0);
  const bool is_grave = gap.is_failure && (!is_own || view.report.edited.syntax_errors.empty());
  const std::string source =
      concat(file_name(gap.path), gap.line > 0 ? concat(':', gap.line) : "", ": ");
  json::Object diagnostic = make_diagnostic(
      place.range, is_grave ? Level::Warning : Level::Hint, "not-checked",
      gap.kind == Skipped::Kind::Whole ? concat("not checked: ", is_own ? "" : source, gap.reason)
                                       : gap.describe());
  if (!is_own)
    diagnostic["relatedInformation"] =
        json::Array{related(view.locate(gap.path, gap.cell, gap.line), gap.reason)};
  return {place.uri, std::move(diagnostic)};
}

std::vector<const Skipped*> gaps_to_show(const View& view) {
  std::vector<const Skipped*> gaps;
  for (const Skipped& gap : view.report.skipped) {
    // The rest are other files: kernels that this one launches, or sources that cannot be read.
    const bool is_setup = driver::language_of(gap.path) == driver::Language::Other;
    if (gap.path == view.document.path || (gap.is_failure && is_setup))
      gaps.push_back(&gap);
  }
  // One open bracket can cost every kernel after it.
  if (!view.report.edited.syntax_errors.empty() && !gaps.empty()) {
    const auto failure = std::ranges::find_if(gaps, &Skipped::is_failure);
    gaps = {failure == gaps.end() ? gaps.front() : *failure};
  }
  return gaps;
}

} // namespace

const std::string& RulePages::uri_for(std::string_view rule) {
  const auto [entry, is_new] = uris_.try_emplace(rule);
  const std::string path = join_path(folder_, concat(rule, ".md"));
  if (is_new && !folder_.empty() && !llvm::sys::fs::create_directories(folder_) &&
      !write_file(path, rules::manual_page(*rules::find_rule(rule)), Durability::MayBeLost))
    entry->second = uri_of(path);
  return entry->second;
}

Span shown_at(const View& view, const Finding& finding) {
  const auto is_own = [&](Span span) { return span.file->path() == view.document.path; };
  if (is_own(finding.primary.span))
    return finding.primary.span;
  const auto label = std::ranges::find_if(finding.labels, is_own, &Label::span);
  return label == finding.labels.end() || view.documents.at_path(finding.primary.span.file->path())
             ? Span()
             : label->span;
}

json::Object diagnostic_for(const View& view, const Finding& finding, RulePages& pages) {
  const Span place = shown_at(view, finding);
  const bool is_elsewhere = place != finding.primary.span;
  json::Object diagnostic = make_diagnostic(
      view.locate(place).range, level_of(*finding.severity), finding.rule,
      concat(is_elsewhere ? concat("in ", View::name_of(finding.primary.span), ": ") : "",
             finding.message, finding.help.empty() ? "" : "\nhelp: ", finding.help));
  json::Array others;
  if (is_elsewhere || !finding.primary.message.empty())
    others.push_back(related(view.locate(finding.primary.span),
                             finding.primary.message.empty() ? "here" : finding.primary.message));
  for (const Label& label : finding.labels)
    others.push_back(related(view.locate(label.span), label.message));
  if (!others.empty())
    diagnostic["relatedInformation"] = std::move(others);
  if (const std::string& page = pages.uri_for(finding.rule); !page.empty())
    diagnostic["codeDescription"] = json::Object{{"href", page}};
  return diagnostic;
}

std::map<std::string, json::Array> diagnostics_of(const View& view, RulePages& pages) {
  std::map<std::string, json::Array> all;
  for (const Part& part : view.document.parts)
    all[part.uri];
  const auto add = [&](const std::string& uri, json::Object diagnostic) {
    if (const auto entry = all.find(uri); entry != all.end())
      entry->second.push_back(std::move(diagnostic));
  };
  for (const Finding& finding : view.report.findings) {
    if (const Span place = shown_at(view, finding))
      add(view.locate(place).uri, diagnostic_for(view, finding, pages));
  }
  for (const Skipped* gap : gaps_to_show(view))
    std::apply(add, describe_gap(view, *gap));
  return all;
}

} // namespace kernlint::lsp
