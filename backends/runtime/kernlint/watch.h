// Watches parallel code for overruns, races, barriers that not all threads reach, reads of
// unwritten memory, crashes and hangs.
//
// Everything runs on one thread of the host, in a fixed order, so a run repeats exactly. A harness
// is compiled with ThreadSanitizer's instrumentation, which calls a hook before each access. The
// hooks are ours (`watch/hooks.cpp`). They compare an access with the earlier ones to its address,
// and report two that no barrier orders, however they were timed.
//
// ThreadSanitizer's own library is not linked. It knows no bounds and no unwritten memory, and it
// tracks too few threads for a block of 1,024 or for every iteration of a loop.
//
// The environment may hold:
//   KERNLINT_REVERSE  loops run backwards, where their policy allows
//   KERNLINT_ORDERED  dispatches that are meant to run in order, as `FILE:LINE|FILE:LINE` or `all`
//   KERNLINT_CALLERS  the calls of loop wrappers, in the same form; each counts as its own dispatch
//   KERNLINT_STRICT   what often works is a fault too: a plain read beside any atomic update, and a
//                     barrier within a `TeamThreadRange`
//   KERNLINT_LINES    the harness tells each line that touched memory
//   KERNLINT_POISON   `N:BYTE`: the Nth place that reads unwritten memory gets this in each byte
#pragma once

#include <cstddef>
#include <kernlint/events.h>

namespace kernlint {

/// A callable that outlives this reference to it.
struct Task {
  template <class Function>
  explicit Task(const Function& function)
      : call([](const void* held) { (*static_cast<const Function*>(held))(); }),
        context(&function) {}
  void (*call)(const void*);
  const void* context;
};

/// The blocks of a launch on a GPU.
struct Grid {
  Index blocks[3];
  Index threads[3];
  int warp_size;
  /// The lanes of a warp finish each access before any starts the next, so they never race.
  bool is_in_lockstep;
};

struct Thread;

/// One run of a parallel loop or of a kernel. One within an iteration of another is a part of that.
class Dispatch {
public:
  explicit Dispatch(Place site);
  Dispatch(const Dispatch&) = delete;
  Dispatch& operator=(const Dispatch&) = delete;
  ~Dispatch();

  bool is_reversed() const;
  /// Its iterations run one after another on any backend.
  bool is_ordered() const { return is_ordered_; }
  /// `ids` are for messages.
  void run_iteration(Task task, const Index* ids, int rank);
  /// Runs `task` on each thread of a team.
  void run_team(Task task, Index league_rank, int size);
  /// Of a large grid, only the first blocks and the last are run.
  void run_grid(Task task, const Grid& grid);
  /// A reduction's accumulator now holds this.
  void note_partial(double value, bool is_real, int bytes);

private:
  void tell_result() const;

  Place site_;
  Thread* outer_;
  bool is_nested_;
  bool is_ordered_ = true;
  double partial_ = 0;
  double largest_ = 0;
  /// Negative while there is no accumulator.
  double rounding_ = -1;
};

enum class Touch : std::uint8_t {
  Read,
  VolatileRead,
  AtomicRead,
  Write,
  VolatileWrite,
  /// An atomic sum, whose value means nothing until all have added to it.
  AtomicAdd,
  /// Any other atomic update. Code often takes a plain look first, as before `atomicCAS`.
  AtomicUpdate,
  /// It is atomic only among the threads of one block.
  BlockAtomic,
};

/// Tells of an access that the instrumentation does not see.
void note_touch(const volatile void* address, std::size_t bytes, Touch touch);
/// What this thread has done so far precedes what follows a read of its next atomic or volatile
/// store.
void fence(bool is_for_block = false);
/// The bytes at `address` have no defined value. `what` says what they were read from.
void note_undefined(void* address, std::size_t bytes, const char* what);

/// From now on, the inputs' bounds are checked outside dispatches too.
void watch_bounds();
/// From now on, loops run the other way.
void reverse_order();
/// Until the end of the dispatch, iterations may share this memory: an accumulator, or what stands
/// for each thread's own.
void share(const void* address, std::size_t bytes);
/// A dispatch that runs as Kokkos has it, since its functor cannot be wrapped.
void note_unwatched(Place site);

/// What a loop is told if it asks how many threads run it.
constexpr Index pool_size = 13;
/// Which of these runs this iteration. Iterations that get one answer do not race with each other.
Index pool_thread();
/// From 0 up to 1.
double random_fraction();
/// Whether results may depend on the order of the iterations. They do after a call of
/// `pool_thread` or `random_fraction`, and after an atomic.
bool is_unordered();
/// A clock that repeats from run to run.
Index ticks();
/// The line of the user's code that is running. After this nothing is watched, so it is for a
/// fault.
Place users_place();
/// The kernel rejects its inputs.
[[noreturn]] void stop_at_trap();
/// Stops the harness if an iteration is running.
void stop_in_iteration(const char* message);

/// While one lives, what this thread touches is not looked at.
class Unwatched {
public:
  Unwatched();
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;
  ~Unwatched();

private:
  Thread* thread_;
};

/// Gives the old value. Threads run one after another, so it needs no lock.
template <class T, class Function>
T atomically(T& element, Function update, Touch touch = Touch::AtomicUpdate) {
  note_touch(&element, sizeof element, touch);
  const Unwatched unwatched;
  const T old = element;
  element = static_cast<T>(update(old));
  return old;
}

} // namespace kernlint
