#include "editors/lsp/actions.h"

#include "analyzer/driver/fixes/splice.h"
#include "analyzer/driver/fixes/suppress.h"
#include "analyzer/source/encoding.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::lsp {
namespace {

using Edits = std::vector<Edit>;

/// With versions, a client refuses an edit that the user has typed past.
json::Value workspace_edit(const View& view, const Edits& edits) {
  std::map<std::string, json::Array> by_uri;
  for (const Edit& edit : edits) {
    const Location place = view.locate(edit.span);
    by_uri[place.uri].push_back(
        json::Object{{"range", place.range}, {"newText", as_utf8(edit.text)}});
  }
  json::Object plain;
  json::Array versioned;
  for (auto& [uri, changes] : by_uri) {
    json::Object identifier{{"uri", uri}, {"version", nullptr}};
    if (const Document* open = view.documents.find(uri); open && open->part(uri))
      identifier["version"] = open->part(uri)->version;
    if (view.capabilities.takes_versioned_edits)
      versioned.push_back(
          json::Object{{"textDocument", std::move(identifier)}, {"edits", std::move(changes)}});
    else
      plain[uri] = std::move(changes);
  }
  if (view.capabilities.takes_versioned_edits)
    return json::Object{{"documentChanges", std::move(versioned)}};
  return json::Object{{"changes", std::move(plain)}};
}

json::Object action(const View& view, llvm::StringRef kind, std::string title, const Edits& edits) {
  title.front() = llvm::toUpper(title.front());
  return json::Object{
      {"title", as_utf8(title)}, {"kind", kind}, {"edit", workspace_edit(view, edits)}};
}

/// The cells of a notebook that is not open have no URIs.
bool can_edit(const View& view, Span span) {
  return !span.file->notebook() || view.documents.at_path(span.file->path());
}

void add_quick_fixes(const View& view, const Finding& finding, RulePages& pages, json::Array& fixes,
                     json::Array& suppressions) {
  const auto add = [&](json::Array& all, std::string title, const Edits& edits, bool is_preferred) {
    json::Object one = action(view, quick_fix, std::move(title), edits);
    one["diagnostics"] = json::Array{diagnostic_for(view, finding, pages)};
    one["isPreferred"] = is_preferred;
    if (can_edit(view, edits.front().span))
      all.push_back(std::move(one));
  };
  if (const std::optional<Fix>& fix = finding.fix)
    add(fixes, concat(fix->message, fix->is_safe ? "" : " (unsafe)"), fix->edits, fix->is_safe);
  // A comment that is wrong wants mending, not another comment.
  if (finding.rule.starts_with("kernlint-"))
    return;
  const bool is_own = finding.primary.span == shown_at(view, finding);
  if (const std::optional<Edit> edit = driver::suppression_for(finding))
    add(suppressions,
        concat("Suppress ", finding.rule, is_own ? " here" : " in " + View::name_of(edit->span)),
        {*edit}, false);
}

/// If two fixes overlap or touch, only the first is applied.
Edits safe_edits(const View& view, const std::string& uri) {
  Edits all;
  for (const Finding& finding : view.report.findings) {
    if (!finding.fix || !finding.fix->is_safe)
      continue;
    const Edits& edits = finding.fix->edits;
    if (edits.front().span.file->path() == view.document.path &&
        view.locate(edits.front().span).uri == uri &&
        std::ranges::find_first_of(all, edits, driver::touches) == all.end())
      llvm::append_range(all, edits);
  }
  std::ranges::sort(all);
  return all;
}

} // namespace

json::Array code_actions(const View& view, const Location& place,
                         const std::vector<std::string>& only, RulePages& pages) {
  const auto is_wanted = [&](llvm::StringRef kind) {
    return only.empty() || std::ranges::any_of(only, [&](const std::string& one) {
             return kind == one || kind.starts_with(one + '.');
           });
  };
  json::Array actions;
  json::Array suppressions;
  for (const Finding& finding : view.report.findings) {
    const Span span = shown_at(view, finding);
    const Location shown = span ? view.locate(span) : Location();
    if (is_wanted(quick_fix) && shown.uri == place.uri && shown.range.meets(place.range))
      add_quick_fixes(view, finding, pages, actions, suppressions);
  }
  std::ranges::move(suppressions, std::back_inserter(actions));
  if (const Edits edits = is_wanted(fix_all) ? safe_edits(view, place.uri) : Edits();
      !edits.empty())
    actions.push_back(action(view, fix_all, "Apply all safe kernlint fixes", edits));
  return actions;
}

} // namespace kernlint::lsp
