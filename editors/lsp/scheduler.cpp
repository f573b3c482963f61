#include "editors/lsp/scheduler.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/sorting.h"

#include <llvm/Support/Threading.h>

namespace kernlint::lsp {
namespace {

/// A check that reads less than this is about as quick as a draft.
constexpr std::size_t light_bytes = 64U << 10U;
/// A check that was thought to be quick gets this long before a draft steps in.
constexpr auto grace = std::chrono::milliseconds(300);

bool is_cpp(const Document& document) {
  return driver::language_of(document.path) == driver::Language::Cpp;
}

} // namespace

Scheduler::Scheduler(const Documents& documents, const Settings& settings, const FileSystem& files,
                     driver::Request base, std::function<void()> wake)
    : documents_(documents), settings_(settings), base_(std::move(base)), wake_(std::move(wake)),
      disk_(files, wake_) {
  base_.force_exclude = true;
  // The editor and the drafts need cores too.
  base_.jobs = std::max(1U, llvm::hardware_concurrency().compute_thread_count() / 2);
}

void Scheduler::outdate(const std::string& uri, Clock::time_point due) {
  State& state = states_[uri];
  state.generation = ++generations_;
  state.check_due = due;
  state.is_cpp_next = false;
  // The first parse of C++ is not cancelled. It may be precompiling the headers, and would never
  // finish while the user keeps typing.
  for (Job& job : jobs_) {
    if (job.uri() == uri && (job.depth() != Depth::Whole || state.has_parsed_cpp))
      job.cancel();
  }
}

void Scheduler::outdate_readers_of(const Document& document, Clock::time_point due) {
  for (const auto& [uri, state] : states_) {
    // What a document reads is not known until its first check ends.
    if (uri != document.uri && (state.inputs.empty() || state.inputs.contains(document.path)))
      outdate(uri, due);
  }
}

/// The buffer takes the place of its file, or gives it back. Either may import anything.
void Scheduler::outdate_if_unsaved(const Document& document) {
  const FileSystem& files = disk_.unwatched();
  const Result<std::string> saved =
      files.kind(document.path) == FileKind::File ? files.read(document.path) : Failure();
  if (!saved || document.is_notebook || *saved != document.parts.front().text)
    outdate_all();
}

void Scheduler::opened(const Document& document) {
  const Clock::time_point now = Clock::now();
  outdate_if_unsaved(document);
  outdate(document.uri, now);
  State& state = states_[document.uri];
  state.edited_in = state.generation;
  state.draft_due = is_cpp(document) ? Due() : now + grace;
}

void Scheduler::edited(const Document& document) {
  const Clock::time_point due = Clock::now() + settings_.debounce;
  outdate_readers_of(document, due);
  outdate(document.uri, due);
  State& state = states_[document.uri];
  state.edited_in = state.generation;
  if (is_cpp(document))
    return;
  state.draft_due = state.is_heavy ? due : due + grace;
  if (state.is_heavy)
    state.check_due.reset();
}

void Scheduler::closed(const Document& document) {
  outdate_if_unsaved(document);
  // Its readers are to watch its file from now on.
  outdate_readers_of(document, Clock::now());
  states_.erase(document.uri);
  for (Job& job : jobs_) {
    if (job.uri() == document.uri)
      job.cancel();
  }
  if (states_.empty()) {
    memory_ = std::make_shared<driver::Memory>();
    disk_.forget();
  }
}

void Scheduler::outdate_all() {
  disk_.forget();
  for (const auto& entry : states_)
    outdate(entry.first, Clock::now());
}

void Scheduler::file_changed(const std::string& path) {
  // A buffer hides its file.
  if (documents_.at_path(path))
    return;
  const bool is_read = std::ranges::any_of(
      states_, [&](const auto& entry) { return entry.second.inputs.contains(path); });
  // A build may write other sources without end, and must not cancel every check.
  if (is_read || driver::language_of(path) == driver::Language::Other)
    outdate_all();
  else
    recheck_all();
}

void Scheduler::recheck_all() {
  for (auto& [uri, state] : states_)
    state.check_due = state.check_due.value_or(Clock::now());
}

void Scheduler::cancel_all() {
  states_.clear();
  for (Job& job : jobs_)
    job.cancel();
}

/// The edit may have made the document a launch site of a file that did not know of it.
void Scheduler::outdate_inputs_of(const State& state) {
  for (const auto& [uri, other] : states_) {
    if (other.generation < state.edited_in && state.inputs.contains(documents_.find(uri)->path))
      outdate(uri, Clock::now());
  }
}

/// A check may read a buffer for the first time, and that may be edited while it runs.
bool Scheduler::has_newer_input(const Job& job) const {
  return std::ranges::any_of(states_, [&](const auto& entry) {
    return entry.second.edited_in > job.started_in() &&
           job.result()->report.edited.inputs.contains(documents_.find(entry.first)->path);
  });
}

bool Scheduler::is_checking(const std::string& uri) const {
  return std::ranges::any_of(jobs_, [&](const Job& job) {
    return job.uri() == uri && job.depth() != Depth::Draft && !job.is_cancelled() &&
           job.generation() == states_.at(uri).generation;
  });
}

bool Scheduler::take_result(const Job& job) {
  State& state = states_.at(job.uri());
  const driver::Report& report = job.result()->report;
  const bool is_draft = job.depth() == Depth::Draft;
  state.has_parsed_cpp |= job.depth() == Depth::Whole;
  if (job.generation() < state.latest_generation + (is_draft ? 1 : 0))
    return false;
  replaced_.push_back(std::exchange(state.latest, job.result()));
  state.latest_generation = job.generation();
  state.is_latest_whole = !is_draft && !report.edited.lacks_cpp;
  if (job.generation() == state.generation && !is_draft && has_newer_input(job))
    outdate(job.uri(), Clock::now());
  if (job.generation() != state.generation)
    return false;
  state.draft_due.reset();
  if (is_draft) {
    state.is_heavy = true;
    if (!is_checking(job.uri()))
      state.check_due = state.check_due.value_or(Clock::now() + 2 * settings_.debounce);
    return true;
  }
  state.is_heavy = report.file_system && report.file_system->bytes_read() > light_bytes;
  if (report.edited.lacks_cpp) {
    state.inputs.insert(report.edited.inputs.begin(), report.edited.inputs.end());
    state.is_cpp_next = !state.check_due;
    state.check_due = Clock::now();
  } else {
    // An earlier check of this generation may still be parsing C++ that is no longer loaded.
    for (Job& other : jobs_) {
      if (other.uri() == job.uri() && other.depth() > job.depth())
        other.cancel();
    }
    state.inputs = report.edited.inputs;
    state.inputs.insert(documents_.find(job.uri())->path);
  }
  outdate_inputs_of(state);
  return true;
}

std::vector<std::string> Scheduler::collect() {
  if (disk_.take_change())
    recheck_all();
  std::vector<std::string> renewed;
  for (auto job = jobs_.begin(); job != jobs_.end();) {
    if (!job->has_ended()) {
      ++job;
      continue;
    }
    if (!job->is_cancelled() && take_result(*job))
      renewed.push_back(job->uri());
    job = jobs_.erase(job);
  }
  return renewed;
}

/// Each lane has room for two jobs, and for one of each document.
bool Scheduler::has_room(const std::string& uri, Depth depth) const {
  constexpr std::size_t width = 2;
  std::size_t count = 0;
  for (const Job& job : jobs_) {
    // A draft that is cancelled may still have a file to parse.
    if (job.depth() == depth && job.uri() == uri && !(depth == Depth::Draft && job.is_cancelled()))
      return false;
    count += job.depth() == depth ? 1 : 0;
  }
  return count < width;
}

Clock::time_point Scheduler::start_jobs() {
  replaced_.clear();
  const Clock::time_point now = Clock::now();
  Clock::time_point next = Clock::time_point::max();
  std::vector<const Document*> order;
  order.reserve(states_.size());
  for (const auto& entry : states_)
    order.push_back(documents_.find(entry.first));
  // The document that was last typed in goes first.
  stable_sort_by(order, [&](const Document* one) { return ~states_.at(one->uri).edited_in; });
  for (const Document* document : order) {
    State& state = states_.at(document->uri);
    const auto start_if = [&](Due& due, Depth depth) {
      if (due && *due > now) {
        next = std::min(next, *due);
      } else if (due && has_room(document->uri, depth)) {
        due.reset();
        state.is_cpp_next &= depth == Depth::Draft;
        start(*document, depth);
      }
    };
    start_if(state.draft_due, Depth::Draft);
    start_if(state.check_due,
             is_cpp(*document) || state.is_cpp_next ? Depth::Whole : Depth::WithoutCpp);
  }
  return next;
}

std::string Scheduler::folder_of(const std::string& path) const {
  std::string nearest;
  for (const std::string& folder : folders)
    nearest = is_within(path, folder) && folder.size() > nearest.size() ? folder : nearest;
  return nearest.empty() ? documents_.folder : nearest;
}

void Scheduler::start(const Document& document, Depth depth) {
  const State& state = states_.at(document.uri);
  Job::Order order{document.uri, state.generation, generations_, base_};
  driver::Request& request = order.request;
  request.paths = {document.path};
  request.directory = folder_of(document.path);
  request.cpp.checked_folders = folders;
  request.editing = {.depth = depth, .memory = memory_, .folders = folders};
  if (state.latest)
    request.editing->earlier = {state.latest, &state.latest->report};
  if (!settings_.configuration.empty())
    order.configuration = absolute_path(settings_.configuration, request.directory);
  OverlayFileSystem files(&disk_);
  for (const auto& [uri, open] : documents_.all()) {
    // Two URIs may spell one path.
    if (uri == document.uri || open.path != document.path)
      files.add(open.path, open.bytes());
    request.editing->open.insert(open.path);
  }
  jobs_.emplace_back(std::move(order), std::move(files), wake_);
}

Scheduler::Standing Scheduler::standing(const Document& document) const {
  const auto entry = states_.find(document.uri);
  if (entry == states_.end() || entry->second.latest_generation != entry->second.generation)
    return Standing::Outdated;
  const bool is_final =
      entry->second.is_latest_whole && !entry->second.check_due && !is_checking(document.uri);
  return is_final ? Standing::Settled : Standing::Provisional;
}

const driver::Report* Scheduler::latest(const Document& document) const {
  const auto entry = states_.find(document.uri);
  return entry != states_.end() && entry->second.latest ? &entry->second.latest->report : nullptr;
}

} // namespace kernlint::lsp
