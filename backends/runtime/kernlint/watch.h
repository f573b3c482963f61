// Watches the iterations of parallel loops for races, crashes and hangs.
//
// They run one after another on one thread, so a run repeats exactly. But each runs on one of
// several lanes, which are fibers that ThreadSanitizer takes for threads that never wait for each
// other. So it reports two iterations that meet, however they were timed.
//
// The environment may hold:
//   KERNLINT_LANES    how many lanes there are; two iterations that share one are not compared
//   KERNLINT_REVERSE  loops run backwards, where their policy allows
//   KERNLINT_ORDERED  dispatches that are meant to run in order, as `FILE:LINE|FILE:LINE` or `all`
//   KERNLINT_FLAT     inner loops get no lanes, since the code keeps data for each thread of a team
#pragma once

#include <cstddef>
#include <kernlint/events.h>

namespace kernlint {

constexpr std::size_t max_lanes = 17;

/// One run of a parallel loop. One within an iteration of another has lanes of its own.
class Dispatch {
public:
  explicit Dispatch(Place site);
  Dispatch(const Dispatch&) = delete;
  Dispatch& operator=(const Dispatch&) = delete;
  ~Dispatch();

  bool is_reversed() const;
  bool is_first_iteration() const { return iterations_ == 0; }
  /// `ids` are for messages.
  void run(void (*body)(const void*), const void* context, const Index* ids, int rank);
  /// A reduction's accumulator now holds this.
  void note_partial(double value, bool is_real, int bytes);

private:
  friend class Watcher;

  Place site_;
  Dispatch* outer_;
  void* home_ = nullptr;
  bool is_ordered_;
  std::size_t lane_ = 0;
  Index iterations_ = 0;
  const Index* ids_ = nullptr;
  int rank_ = 0;
  double partial_ = 0;
  double largest_ = 0;
  /// Negative while there is no accumulator.
  double rounding_ = -1;
};

/// From now on, loops run the other way and on other lanes.
void reverse_order();
/// Iterations may share this memory: an accumulator, or what stands for each thread's own.
void share(const void* address, std::size_t bytes);
/// The same for the whole allocation that holds it.
void share_allocation(const void* address);
/// A dispatch that runs as Kokkos has it, since its functor cannot be wrapped.
void note_unwatched(Place site);
/// These two depend on the order of the iterations, so the outputs are not compared after them.
Index current_lane();
/// From 0 up to 1.
double random_fraction();
bool is_unordered();
/// Stops the harness if an iteration is running.
void stop_in_iteration(const char* message);

/// While one lives, what this iteration touches races with nothing.
struct Unwatched {
  Unwatched();
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;
  ~Unwatched();
};

} // namespace kernlint
