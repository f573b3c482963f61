#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <execinfo.h>
#include <kernlint/inputs.h>
#include <kernlint/watch/state.h>
#include <kernlint/watch/symbolizer.h>
#include <utility>

namespace kernlint {
namespace {

/// The host's own thread, as it runs the iterations of a loop. Each is a team of one.
struct HostThread {
  CallStack calls;
  Team team;
  Thread thread;
};
HostThread& host = *new HostThread();

bool runs_backwards = std::getenv("KERNLINT_REVERSE") != nullptr;

/// `list` is such as `FILE:LINE|FILE:LINE`.
bool is_listed(const char* list, const Frame& frame) {
  const std::string wanted = '|' + frame.file + ':' + std::to_string(frame.line) + '|';
  return ('|' + std::string(list) + '|').find(wanted) != std::string::npos;
}

/// The call of the loop wrapper in which the dispatch at `site` runs, or else `site`.
Place caller_of(Place site) {
  static const char* const given = std::getenv("KERNLINT_CALLERS");
  std::array<void*, 32> addresses{};
  const int count = given ? backtrace(addresses.data(), addresses.size()) : 0;
  for (int i = 0; i < count; ++i) {
    for (const Frame& frame : frames_at(addresses[i])) {
      if (frame.line > 0 && is_listed(given, frame))
        return frame.place();
    }
  }
  return site;
}

bool is_meant_in_order(Place site) {
  static const char* const given = std::getenv("KERNLINT_ORDERED");
  return given && (std::strcmp(given, "all") == 0 || is_listed(given, {site.file, site.line}));
}

/// The stack below `frame` holds the iteration's locals. Accesses to it are not checked for races.
void own_stack_below(Thread& thread, const void* frame) {
  thread.stack_bytes = std::size_t{8} << 20U;
  thread.stack_start = reinterpret_cast<std::uintptr_t>(frame) - thread.stack_bytes;
}

} // namespace

Dispatch::Dispatch(Place site)
    : outer_(std::exchange(watched, nullptr)), is_nested_(current_launch.is_running) {
  if (is_nested_) {
    watched = outer_;
    return;
  }
  site_ = caller_of(site);
  start_launch(site_);
  current_launch.is_ordered = is_ordered_ = is_meant_in_order(site_);
}

Dispatch::~Dispatch() {
  if (is_nested_)
    return;
  tell_unwritten_reads(partial_);
  tell_result();
  end_launch();
  watched = running = outer_;
}

bool Dispatch::is_reversed() const { return runs_backwards && !is_ordered_; }

void Dispatch::run_iteration(Task task, const Index* ids, int rank) {
  if (is_nested_)
    return task.call(task.context);
  // A scan may call one iteration twice.
  host.team.number = static_cast<std::uint32_t>(rank == 1 ? *ids : current_launch.started);
  note_progress();
  current_launch.ids = ids;
  current_launch.id_count = rank;
  Thread& thread = host.thread;
  thread.team = &host.team;
  thread.calls = &host.calls;
  thread.rank = 0;
  thread.acquired = 0;
  host.calls.depth = 0;
  own_stack_below(thread, __builtin_frame_address(0));
  start_segment(thread);
  watched = running = &thread;
  try {
    task.call(task.context);
  } catch (const std::exception& error) {
    stop_in_iteration(error.what());
  }
  watched = nullptr;
  judge_stores();
  running = nullptr;
}

void Dispatch::run_team(Task task, Index league_rank, int size) {
  if (is_nested_)
    give_up("a team is dispatched within another dispatch");
  current_launch.grid.blocks[0] = INT32_MAX;
  current_launch.grid.threads[0] = size;
  run_teams(task, league_rank, 1);
}

void Dispatch::run_grid(Task task, const Grid& grid) {
  if (is_nested_)
    give_up("a kernel launches another");
  current_launch.is_on_gpu = true;
  current_launch.grid = grid;
  run_teams(task, 0, grid.blocks[0] * grid.blocks[1] * grid.blocks[2]);
}

void Dispatch::note_partial(double value, bool is_real, int bytes) {
  partial_ = value;
  largest_ = std::isfinite(value) ? std::max(largest_, std::abs(value)) : largest_;
  rounding_ = !is_real ? 0 : bytes == 4 ? 1.2e-7 : 1e-11;
}

void Dispatch::tell_result() const {
  if (rounding_ < 0 || runs_of_site() > 1)
    return;
  const double steps = std::max(1e4, static_cast<double>(current_launch.started));
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.17g %.17g", partial_, rounding_ * steps * largest_);
  Event("result").place("site", site_).text("text", text.data()).send();
}

void watch_bounds() {
  static Thread outside;
  static CallStack calls;
  outside.calls = &calls;
  watched = running = &outside;
}

void reverse_order() { runs_backwards = !runs_backwards; }

void share(const void* address, std::size_t bytes) {
  const Unwatched unwatched;
  auto& all = current_launch.shared;
  const std::pair range(static_cast<const char*>(address), bytes);
  if (std::find(all.begin(), all.end(), range) == all.end())
    all.push_back(range);
}

void note_unwatched(Place site) {
  if (!current_launch.is_running)
    Event("unwatched").place("site", site).send();
}

Index pool_thread() {
  const Unwatched unwatched;
  note_unordered();
  if (running != &host.thread)
    return 0;
  // The iteration, with all that it has done so far, becomes a part of that thread's work. No team
  // has a negative rank, so it is never taken for an iteration that has not asked.
  if (std::exchange(host.thread.rank, -1) == 0)
    host.team.number %= pool_size;
  current_launch.owners.back() = {host.team.number, host.thread.rank};
  return host.team.number;
}

double random_fraction() {
  const Unwatched unwatched;
  note_unordered();
  return draw_fraction();
}

Unwatched::Unwatched() : thread_(std::exchange(watched, nullptr)) {}

Unwatched::~Unwatched() { watched = thread_; }

} // namespace kernlint
