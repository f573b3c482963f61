// Decides when each document is analysed, and how far. Only the server's own thread calls it.
//
// A document shows what `check` reports for it. That takes every file that may launch its kernels,
// and so seconds in a large project. There an edit first gets a draft, which evaluates little more
// than the edited function, and the whole analysis follows once the typing pauses.
//
// Each depth has a lane of its own, so drafts, Python and C++ never wait for each other. Each
// change that bears on a document starts a new generation of it, and cancels the jobs of the old
// one.
#pragma once

#include "editors/lsp/disk.h"
#include "editors/lsp/documents.h"
#include "editors/lsp/job.h"
#include "editors/lsp/settings.h"

#include <list>

namespace kernlint::lsp {

class Scheduler {
public:
  /// `base` names the installation. Any thread may call `wake`, to ask for a call of `collect`.
  Scheduler(const Documents& documents, const Settings& settings, const FileSystem& files,
            driver::Request base, std::function<void()> wake);

  /// The workspace's.
  std::vector<std::string> folders;

  void opened(const Document& document);
  void edited(const Document& document);
  /// Call it before the document is removed from `Documents`.
  void closed(const Document& document);
  void file_changed(const std::string& path);
  /// Something that any document may rest on has changed.
  void outdate_all();
  /// Something may have changed. Running jobs go on, and their results count as provisional until
  /// the next check ends.
  void recheck_all();
  void cancel_all();

  /// Takes in the jobs that have ended. Gives the URIs of the documents with a new, current result.
  std::vector<std::string> collect();
  /// Starts what is due and has room. Gives the time at which more will be due.
  Clock::time_point start_jobs();

  enum class Standing : std::uint8_t { Outdated, Provisional, Settled };
  Standing standing(const Document& document) const;
  /// Null before the first. It may be of an earlier text.
  const driver::Report* latest(const Document& document) const;

private:
  using Due = std::optional<Clock::time_point>;

  struct State {
    std::uint64_t generation = 0;
    /// The generation that its last edit started.
    std::uint64_t edited_in = 0;
    Due draft_due;
    Due check_due;
    /// The next check is the one that adds the C++ that Python loads.
    bool is_cpp_next = false;
    /// A check takes long enough to make drafts worth while.
    bool is_heavy = false;
    bool has_parsed_cpp = false;
    std::set<std::string> inputs;

    std::shared_ptr<const Analysis> latest;
    std::uint64_t latest_generation = 0;
    bool is_latest_whole = false;
  };

  void outdate(const std::string& uri, Clock::time_point due);
  void outdate_readers_of(const Document& document, Clock::time_point due);
  void outdate_if_unsaved(const Document& document);
  bool has_newer_input(const Job& job) const;
  bool is_checking(const std::string& uri) const;
  bool take_result(const Job& job);
  void outdate_inputs_of(const State& state);
  bool has_room(const std::string& uri, Depth depth) const;
  void start(const Document& document, Depth depth);
  std::string folder_of(const std::string& path) const;

  const Documents& documents_;
  const Settings& settings_;
  driver::Request base_;
  std::function<void()> wake_;
  Disk disk_;
  std::shared_ptr<driver::Memory> memory_ = std::make_shared<driver::Memory>();
  std::map<std::string, State> states_;
  std::uint64_t generations_ = 0;
  /// To free them takes a while, which the new diagnostics need not wait for.
  std::vector<std::shared_ptr<const Analysis>> replaced_;
  std::list<Job> jobs_;
};

} // namespace kernlint::lsp
