// Runs the threads of teams on fibers.
//
// In a round, each thread that is ready runs until it waits or ends, in the order of their ranks.
// Then the meetings that are whole are released. A team runs to its end before the next one starts,
// unless it waits for other teams. A thread that ends hands its fiber to the next, so a kernel with
// no barrier needs one fiber.
#include <algorithm>
#include <exception>
#include <kernlint/watch/fibers.h>
#include <kernlint/watch/state.h>
#include <list>
#include <utility>

// The values of `threadIdx`, `blockIdx`, `blockDim` and `gridDim`: see
// `hosted/cuda-model/language.h`.
extern "C" {
unsigned kernlint_thread_index[3], kernlint_block_index[3], kernlint_block_size[3],
    kernlint_grid_size[3];
}

namespace kernlint {
namespace {

/// Past this many accesses, a launch skips to its last block.
constexpr std::uint64_t sample_work = 4'000'000;
/// Each needs a fiber. Linux limits how many mappings a process has.
constexpr std::size_t max_waiting_threads = 24'576;

struct Round {
  const Task* task = nullptr;
  ucontext_t scheduler{};
  bool has_polled = false;
};
Round this_round;

void split(Index flat, const Index (&extents)[3], unsigned (&position)[3]) {
  for (int axis = 0; axis < 3; flat /= extents[axis++])
    position[axis] = static_cast<unsigned>(flat % extents[axis]);
}

Thread* next_ready(Team& team, int first) {
  const auto found =
      std::find_if(team.threads.begin() + first, team.threads.end(),
                   [](const Thread& one) { return one.state == Thread::State::Ready; });
  return found == team.threads.end() ? nullptr : &*found;
}

void run_threads();

void resume(Thread& thread, Fiber* fiber) {
  thread.fiber = fiber;
  thread.stack_start = reinterpret_cast<std::uintptr_t>(fiber->stack);
  thread.stack_bytes = Fiber::stack_bytes;
  thread.calls = &fiber->calls;
  thread.polls = 0;
  start_segment(thread);
  running = &thread;
  split(thread.rank, current_launch.grid.threads, kernlint_thread_index);
}

/// With no `next`, the round is over.
void switch_to(Thread* next, ucontext_t& from) {
  if (next)
    resume(*next, next->fiber ? next->fiber : take_fiber(run_threads));
  swapcontext(&from, next ? &next->fiber->context : &this_round.scheduler);
}

void run_threads() {
  for (;;) {
    Thread& thread = *running;
    watched = &thread;
    try {
      this_round.task->call(this_round.task->context);
    } catch (const std::exception& error) {
      stop_in_iteration(error.what());
    }
    watched = nullptr;
    ++work_done;
    note_step();
    thread.state = Thread::State::Finished;
    Thread* const next = next_ready(*thread.team, thread.rank + 1);
    if (next && !next->fiber) {
      resume(*next, thread.fiber);
      continue;
    }
    give_back(thread.fiber);
    switch_to(next, thread.fiber->context);
  }
}

bool is_finished(const Team& team) {
  return std::all_of(team.threads.begin(), team.threads.end(),
                     [](const Thread& one) { return one.state == Thread::State::Finished; });
}

/// Runs the team until it ends, polls, or waits for the grid.
void advance(Team& team) {
  switch_memory(team);
  split(current_launch.positions[team.number], current_launch.grid.blocks, kernlint_block_index);
  for (Thread* first = nullptr; (first = next_ready(team, 0));) {
    const bool had_polled = std::exchange(this_round.has_polled, false);
    switch_to(first, this_round.scheduler);
    judge_stores();
    const bool has_polled = this_round.has_polled;
    this_round.has_polled |= had_polled;
    if (!release_meetings(team) && !has_polled)
      check_stalled(team);
    if (has_polled)
      return;
  }
}

class Scheduler {
public:
  Scheduler(Index first, Index count) : next_(first), end_(first + count) {}

  void run() {
    while (next_ < end_ || !teams_.empty()) {
      if (teams_.empty())
        skip_ahead();
      if (next_ < end_ && (teams_.size() + 1) * team_size_ <= max_waiting_threads)
        start_team();
      this_round.has_polled = false;
      for (Team& team : teams_) {
        if (next_ready(team, 0))
          advance(team);
        if (is_finished(team))
          drop_memory(team);
      }
      teams_.remove_if(is_finished);
      if (!teams_.empty())
        help_waiting_teams();
    }
  }

private:
  /// The last block is where an index most often passes the end.
  void skip_ahead() {
    if (!has_waited_ && work_done - work_before_ > sample_work && current_launch.started > 1 &&
        next_ < end_ - 1) {
      current_launch.skipped = end_ - 1 - next_;
      next_ = end_ - 1;
    }
  }

  void start_team() {
    note_progress();
    Team& team = teams_.emplace_back();
    team.number = static_cast<std::uint32_t>(current_launch.positions.size());
    current_launch.positions.push_back(next_++);
    team.threads.resize(team_size_);
    for (std::size_t rank = 0; rank < team_size_; ++rank) {
      team.threads[rank].team = &team;
      team.threads[rank].rank = static_cast<int>(rank);
    }
  }

  void help_waiting_teams() {
    has_waited_ = true;
    const bool is_full = next_ < end_ && (teams_.size() + 1) * team_size_ > max_waiting_threads;
    idle_passes_ = this_round.has_polled ? idle_passes_ + 1 : 0;
    constexpr int patience = 1000;
    if ((is_full || current_launch.skipped > 0) &&
        (!this_round.has_polled || idle_passes_ > patience))
      give_up("its blocks wait for each other, and are too many to run together");
    if (this_round.has_polled || next_ < end_)
      return;
    current_launch.barrier = current_launch.now();
    for (Team& team : teams_)
      release_grid(team);
  }

  const std::size_t team_size_ =
      static_cast<std::size_t>(current_launch.grid.threads[0] * current_launch.grid.threads[1] *
                               current_launch.grid.threads[2]);
  const std::uint64_t work_before_ = work_done;
  std::list<Team> teams_;
  Index next_;
  Index end_;
  bool has_waited_ = false;
  int idle_passes_ = 0;
};

} // namespace

void run_teams(Task task, Index first, Index count) {
  this_round.task = &task;
  std::copy_n(current_launch.grid.threads, 3, kernlint_block_size);
  std::copy_n(current_launch.grid.blocks, 3, kernlint_grid_size);
  Scheduler(first, count).run();
  running = nullptr;
}

void yield(Thread& thread) {
  const Unwatched unwatched;
  switch_to(next_ready(*thread.team, thread.rank + 1), thread.fiber->context);
}

void note_poll(Thread& thread, std::uint64_t value) {
  constexpr int max_polls = 4096;
  constexpr int weight_of_repeat = max_polls / 64;
  thread.polls += std::exchange(thread.polled_value, value) == value ? weight_of_repeat : 1;
  if (thread.polls < max_polls || !thread.fiber)
    return;
  this_round.has_polled = true;
  yield(thread);
}

int team_rank() { return running->rank; }

int warp_size() { return current_launch.grid.warp_size; }

void note_return() {
  if (running)
    running->has_returned = true;
}

} // namespace kernlint
