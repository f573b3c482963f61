// Tells the client what the analyses find: it pushes diagnostics, and answers the requests about a
// document once a report is good enough for them.
#pragma once

#include "editors/lsp/connection.h"
#include "editors/lsp/diagnostics.h"
#include "editors/lsp/scheduler.h"

namespace kernlint::lsp {

struct Query {
  enum class Kind : std::uint8_t { Diagnostics, Hover, InlayHints, CodeActions };

  /// Nothing for another method.
  static std::optional<Query> read(llvm::StringRef method, json::Value id, const Field& parameters);

  Kind kind;
  json::Value id;
  Location place;
  /// The kinds of code action that are wanted.
  std::vector<std::string> only;
  /// Of the diagnostics that the client holds.
  std::string result_id;
  Clock::time_point asked_at = Clock::now();
};

class Answers {
public:
  Answers(Connection& connection, const Documents& documents, const Scheduler& scheduler,
          const Capabilities& capabilities, const Settings& settings, std::string pages_folder)
      : connection_(connection), documents_(documents), scheduler_(scheduler),
        capabilities_(capabilities), settings_(settings), pages_(std::move(pages_folder)) {}

  void ask(Query query) { queries_.push_back(std::move(query)); }
  void cancel(const json::Value& id);
  void cancel_all();
  /// The positions in the waiting requests no longer mean what they did.
  void edited(const Document& document);
  /// The document has a new report, or which files are open has changed.
  void renew(const Document& document);
  /// Takes back the diagnostics of what is no longer open.
  void forget_closed();
  void refresh_hints();

  /// Answers what can be answered. Gives the time at which a hover will wait no longer.
  Clock::time_point answer_ready();

private:
  /// What the client was last given for one URI.
  struct Told {
    std::optional<std::string> result_id;
    bool is_pushed = false;
    std::optional<std::int64_t> version;
    /// A digest of all the inlay hints, if any were asked for since the last edit.
    std::optional<std::string> hints;
  };

  std::optional<View> view_of(const Document* document) const;
  bool is_ready(const Query& query) const;
  Clock::time_point deadline_of(const Query& query) const;
  json::Value answer(const Query& query);
  json::Value answer_pull(const Query& query, const std::optional<View>& view);
  void push(const Part& part, json::Array diagnostics);
  void take_back(const std::string& uri, Told& told);
  void drop(llvm::function_ref<bool(const Query&)> is_dropped, ErrorCode code,
            const std::string& reason);

  Connection& connection_;
  const Documents& documents_;
  const Scheduler& scheduler_;
  const Capabilities& capabilities_;
  const Settings& settings_;
  RulePages pages_;
  /// Few of the clients that pull do so for the cells of a notebook, and none says if it does.
  bool pulls_cells_ = false;
  std::vector<Query> queries_;
  std::map<std::string, Told> told_;
};

} // namespace kernlint::lsp
