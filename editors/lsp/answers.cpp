#include "editors/lsp/answers.h"

#include "editors/lsp/actions.h"
#include "editors/lsp/shapes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace kernlint::lsp {
namespace {

using Kind = Query::Kind;
using Standing = Scheduler::Standing;

/// A hover waits this long for a current report, after a debounce of at most as long. Then it uses
/// the last report.
constexpr auto hover_patience = std::chrono::milliseconds(150);
constexpr Range everything{{}, {UINT32_MAX, 0}};

std::string digest(json::Array items) {
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(std::move(items));
  return llvm::utohexstr(llvm::xxh3_64bits(text));
}

} // namespace

std::optional<Query> Query::read(llvm::StringRef method, json::Value id, const Field& parameters) {
  static const std::map<llvm::StringRef, Kind> kinds{
      {"textDocument/diagnostic", Kind::Diagnostics},
      {"textDocument/hover", Kind::Hover},
      {"textDocument/inlayHint", Kind::InlayHints},
      {"textDocument/codeAction", Kind::CodeActions}};
  if (!kinds.contains(method))
    return std::nullopt;
  Query query{kinds.at(method), std::move(id), {parameters["textDocument"]["uri"].string()}};
  if (query.kind == Kind::Hover)
    query.place.range.start = parameters["position"].position();
  else if (query.kind != Kind::Diagnostics)
    query.place.range = parameters["range"].range();
  for (const Field& kind : parameters["context"]["only"].items())
    query.only.push_back(kind.string());
  if (const Field previous = parameters["previousResultId"])
    query.result_id = previous.string();
  return query;
}

void Answers::drop(llvm::function_ref<bool(const Query&)> is_dropped, ErrorCode code,
                   const std::string& reason) {
  std::erase_if(queries_, [&](const Query& query) {
    if (is_dropped(query))
      connection_.refuse(query.id, code, reason);
    return is_dropped(query);
  });
}

void Answers::cancel(const json::Value& id) {
  drop([&](const Query& query) { return query.id == id; }, ErrorCode::RequestCancelled,
       "the request was cancelled");
}

void Answers::cancel_all() {
  drop([](const Query& /*query*/) { return true; }, ErrorCode::RequestCancelled,
       "the server is shutting down");
}

void Answers::edited(const Document& document) {
  drop(
      [&](const Query& query) {
        return query.kind != Kind::Diagnostics && document.part(query.place.uri);
      },
      ErrorCode::ContentModified, "the document has changed");
  // The client asks for the hints of what it has edited by itself.
  if (!document.is_notebook)
    told_[document.uri].hints.reset();
}

std::optional<View> Answers::view_of(const Document* document) const {
  const driver::Report* report = document ? scheduler_.latest(*document) : nullptr;
  return report ? std::optional(View{documents_, capabilities_, *document, *report}) : std::nullopt;
}

void Answers::push(const Part& part, json::Array diagnostics) {
  Told& told = told_[part.uri];
  const std::string result_id = digest(diagnostics);
  if (told.is_pushed && told.version == part.version && told.result_id == result_id)
    return;
  told = {result_id, true, part.version, told.hints};
  connection_.notify("textDocument/publishDiagnostics",
                     json::Object{{"uri", part.uri},
                                  {"version", part.version},
                                  {"diagnostics", std::move(diagnostics)}});
}

void Answers::renew(const Document& document) {
  if (scheduler_.standing(document) == Standing::Outdated)
    return;
  const View view = *view_of(&document);
  bool has_old_diagnostics = false;
  bool has_old_hints = false;
  for (auto& [uri, diagnostics] : diagnostics_of(view, pages_)) {
    Told& told = told_[uri];
    const bool is_awaited = std::ranges::any_of(queries_, [&, &own = uri](const Query& query) {
      return query.kind == Kind::Diagnostics && query.place.uri == own;
    });
    if (!capabilities_.pulls_diagnostics || (document.is_notebook && !pulls_cells_))
      push(*document.part(uri), std::move(diagnostics));
    else if (!is_awaited && told.result_id && told.result_id != digest(std::move(diagnostics)))
      has_old_diagnostics = true;
    has_old_hints |= told.hints && told.hints != digest(inlay_hints(view, uri, everything));
  }
  if (has_old_diagnostics && capabilities_.refreshes_diagnostics)
    connection_.request("workspace/diagnostic/refresh", nullptr);
  if (has_old_hints)
    refresh_hints();
}

void Answers::refresh_hints() {
  for (auto& entry : told_)
    entry.second.hints.reset();
  if (capabilities_.refreshes_hints)
    connection_.request("workspace/inlayHint/refresh", nullptr);
}

void Answers::take_back(const std::string& uri, Told& told) {
  if (std::exchange(told.is_pushed, false))
    connection_.notify("textDocument/publishDiagnostics",
                       json::Object{{"uri", uri}, {"diagnostics", json::Array()}});
}

void Answers::forget_closed() {
  for (auto& [uri, told] : told_) {
    if (!documents_.find(uri))
      take_back(uri, told);
  }
  std::erase_if(told_, [&](const auto& entry) { return !documents_.find(entry.first); });
}

Clock::time_point Answers::deadline_of(const Query& query) const {
  return query.kind == Kind::Hover
             ? query.asked_at + std::min(settings_.debounce, hover_patience) + hover_patience
             : Clock::time_point::max();
}

/// A client that cannot be told to pull again must wait for the final diagnostics.
bool Answers::is_ready(const Query& query) const {
  const Document* document = documents_.find(query.place.uri);
  const bool is_final = query.kind == Kind::Diagnostics && !capabilities_.refreshes_diagnostics;
  return !document || (query.kind == Kind::InlayHints && !settings_.inlay_hints) ||
         scheduler_.standing(*document) >= (is_final ? Standing::Settled : Standing::Provisional) ||
         Clock::now() >= deadline_of(query);
}

Clock::time_point Answers::answer_ready() {
  Clock::time_point next = Clock::time_point::max();
  for (Query& query : std::exchange(queries_, {})) {
    if (is_ready(query)) {
      try {
        connection_.reply(query.id, answer(query));
      } catch (const std::exception& error) {
        connection_.refuse(query.id, ErrorCode::InternalError, error.what());
      }
    } else {
      next = std::min(next, deadline_of(query));
      queries_.push_back(std::move(query));
    }
  }
  return next;
}

json::Value Answers::answer_pull(const Query& query, const std::optional<View>& view) {
  json::Array items =
      view ? std::move(diagnostics_of(*view, pages_)[query.place.uri]) : json::Array();
  const std::string result_id = digest(items);
  if (view && capabilities_.pulls_diagnostics) {
    pulls_cells_ |= view->document.is_notebook;
    take_back(query.place.uri, told_[query.place.uri]);
    told_[query.place.uri].result_id = result_id;
  }
  if (result_id == query.result_id)
    return json::Object{{"kind", "unchanged"}, {"resultId", result_id}};
  return json::Object{{"kind", "full"}, {"resultId", result_id}, {"items", std::move(items)}};
}

json::Value Answers::answer(const Query& query) {
  const std::optional<View> view = view_of(documents_.find(query.place.uri));
  const auto& [uri, range] = query.place;
  switch (query.kind) {
  case Kind::Diagnostics: return answer_pull(query, view);
  case Kind::Hover:
    return view ? hover(*view, uri, range.start,
                        scheduler_.standing(view->document) != Standing::Outdated)
                : nullptr;
  case Kind::CodeActions:
    return view ? code_actions(*view, query.place, query.only, pages_) : json::Array();
  case Kind::InlayHints: break;
  }
  if (!view || !settings_.inlay_hints)
    return json::Array();
  told_[uri].hints = digest(inlay_hints(*view, uri, everything));
  return inlay_hints(*view, uri, range);
}

} // namespace kernlint::lsp
