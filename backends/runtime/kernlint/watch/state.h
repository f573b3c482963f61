// The state that the files of this folder share. They are compiled without instrumentation.
//
// Time is counted in segments. A thread starts a new one whenever it starts, resumes, passes a
// fence, or starts an iteration of an inner loop. So a segment's number says who made an access and
// when, and `precedes` can tell whether anything orders that access before the running thread.
#pragma once

#include <array>
#include <cstdlib>
#include <kernlint/teams.h>
#include <kernlint/watch/stacks.h>
#include <map>
#include <vector>

namespace kernlint {

using Segment = std::uint32_t;
constexpr int max_warp_size = 64;

struct Fiber;
struct Team;

struct Thread {
  enum class State : std::uint8_t { Ready, Waiting, Finished };
  struct Meeting {
    Party party;
    void* value;
    Combine combine;
    const void* context;
    SiteId site;
  };
  /// The segments of the earlier iterations of an inner loop that is running.
  struct Window {
    Segment loop = 0;
    Segment iteration = 0;
  };

  /// Null outside dispatches.
  Team* team = nullptr;
  int rank = 0;
  Segment segment = 0;
  /// Its locals lie here, and are its own.
  std::uintptr_t stack_start = 0;
  std::size_t stack_bytes = 0;
  CallStack* calls = nullptr;

  /// The latest atomic or volatile store of which it has seen the value.
  Segment acquired = 0;
  /// By lane: the segments before this one precede it, through meetings of its warp.
  std::array<Segment, max_warp_size> met{};
  std::array<Window, 2> windows{};
  bool has_own_data = false;
  /// Its last `StorageUse`, and when that ended.
  const void* storage = nullptr;
  Segment storage_segment = 0;

  State state = State::Ready;
  Fiber* fiber = nullptr;
  Meeting meeting{};
  bool has_returned = false;
  /// It may be waiting for another thread to change what it reads.
  std::uint64_t polled_value = 0;
  int polls = 0;
};

struct Team {
  /// Unique within its dispatch.
  std::uint32_t number = 0;
  /// The first segment after its last barrier.
  Segment barrier = 0;
  std::vector<Thread> threads;
  /// What its `team_memory` holds while another team runs: the bytes, and which are unwritten.
  std::map<Region*, std::array<std::vector<char>, 2>> saved_memory;
};

struct Owner {
  std::uint32_t team;
  int rank;
};

/// The outermost dispatch that is running.
struct Launch {
  struct Fence {
    Segment segment;
    int rank;
    /// Its team's last barrier before it.
    Segment barrier;
    bool is_for_block;
  };
  Place site;
  bool is_running = false;
  bool is_ordered = false;
  bool is_on_gpu = false;
  Grid grid{};
  /// Of its iterations or teams, how many have started, and how many were left out.
  Index started = 0;
  Index skipped = 0;
  /// The running iteration's, if it has no teams.
  const Index* ids = nullptr;
  int id_count = 0;
  /// By `Team::number`: its position in the grid or the league.
  std::vector<Index> positions;

  /// Its first segment, and the first after the last barrier of all its teams.
  Segment start = 1;
  Segment barrier = 1;
  /// By segment, from `start` on.
  std::vector<Owner> owners;
  std::map<std::uint32_t, std::vector<Fence>> fences;
  std::vector<std::pair<const char*, std::size_t>> shared;

  Segment now() const { return start + static_cast<Segment>(owners.size()); }
};

/// The thread whose accesses are looked at. It is null while the runtime's own code runs, and on
/// any other thread of the host.
inline thread_local Thread* watched = nullptr;
/// The same, but it stays while the runtime's own code runs.
inline Thread* running = nullptr;
/// How many accesses have been looked at.
inline std::uint64_t work_done = 0;
/// It is never destroyed, since the destructors of the user's globals may dispatch.
inline Launch& current_launch = *new Launch();

/// See KERNLINT_STRICT in `watch.h`.
inline bool is_strict() {
  static const bool is_set = std::getenv("KERNLINT_STRICT") != nullptr;
  return is_set;
}

// order.cpp

void start_segment(Thread& thread);
bool precedes(Segment earlier, const Thread& thread);
bool is_same_warp(Segment earlier, const Thread& thread);
/// Such as `thread 3 of block (0, 1)`. Empty for an iteration that is over.
std::string name_of(Owner owner);
std::string name_of(const Thread& thread);
inline Owner owner_of(Segment segment) {
  return current_launch.owners[segment - current_launch.start];
}

// shadow.cpp, races.cpp

struct Access {
  Segment segment;
  SiteId site : 24;
  Touch touch;
};
constexpr bool is_write(Touch touch) { return touch >= Touch::Write; }

/// Compares the access with the earlier ones to its bytes, and records it.
void record_access(Thread& thread, const char* address, std::size_t bytes, Access access,
                   const Region* region);
/// The memory is freed.
void forget_accesses(const char* address, std::size_t bytes);
/// Of all that this launch has stored outside `team_memory`.
std::uint64_t digest_of_stores();
/// Frees the records of the launches that are over, if they are many.
void trim_shadow();
/// Nothing orders two accesses to these bytes, and one of them is a write. `is_after_store` says
/// that nothing orders the last store either.
void judge_conflict(const Thread& thread, const char* address, std::size_t bytes, Access now,
                    Access earlier, bool is_after_store);
/// Judges the stores that `judge_conflict` has put off. They have happened by now.
void judge_stores();

// unwritten.cpp

void check_written(Region& region, const char* address, std::size_t bytes, SiteId site);
/// At the end of a launch. `result` is that of its reduction.
void tell_unwritten_reads(double result);

// scheduler.cpp

void run_teams(Task task, Index first, Index count);
/// The thread reads `value` from an atomic or a volatile. If it keeps doing so, others get a turn.
void note_poll(Thread& thread, std::uint64_t value);
/// Lets the other threads run until this one is ready again.
void yield(Thread& thread);

// meetings.cpp

/// Lets the threads go on whose parties are whole. Gives whether there were any.
bool release_meetings(Team& team);
/// No thread of the team can run. Stops the harness unless they all wait for the grid.
void check_stalled(Team& team);
void release_grid(Team& team);

// team_memory.cpp

/// Gives `team_memory` the contents that it has for `team`.
void switch_memory(Team& team);
void drop_memory(const Team& team);

// progress.cpp

void start_launch(Place site);
void end_launch();
/// The harness does not hang, since something has ended. Stops it if the time is up.
void note_step();
/// The same, as an iteration or a team starts.
void note_progress();
/// How often the running dispatch has been started.
Index runs_of_site();
void note_unordered();

} // namespace kernlint
