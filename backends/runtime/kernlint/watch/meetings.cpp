// Barriers, and all else at which threads wait for each other.
#include <algorithm>
#include <kernlint/watch/state.h>
#include <tuple>

namespace kernlint {
namespace {

using Scope = Party::Scope;
using State = Thread::State;

bool is_waiting(const Thread& thread, Scope scope) {
  return thread.state == State::Waiting && thread.meeting.party.scope == scope;
}

Lanes lane_of(const Thread& thread) { return Lanes{1} << (thread.rank % warp_size()); }

/// `party` has a null for each thread that is not there.
void release(const std::vector<Thread*>& party) {
  static auto& values = *new std::vector<void*>();
  values.clear();
  const Thread::Meeting* first = nullptr;
  Segment acquired = 0;
  for (const Thread* thread : party) {
    values.push_back(thread ? thread->meeting.value : nullptr);
    first = first || !thread ? first : &thread->meeting;
    acquired = std::max(acquired, thread ? thread->acquired : 0);
  }
  if (first && first->combine)
    first->combine(first->context, values.data(), static_cast<int>(values.size()));
  for (Thread* thread : party) {
    if (!thread)
      continue;
    thread->state = State::Ready;
    thread->acquired = acquired;
    thread->has_returned = false;
  }
}

/// What any of the lanes has done, or has met before, precedes what all of them do next.
void release_lanes(const std::vector<Thread*>& party) {
  std::array<Segment, max_warp_size> met{};
  for (const Thread* thread : party) {
    for (std::size_t lane = 0; thread && lane < party.size(); ++lane)
      met[lane] = party[lane] ? current_launch.now() : std::max(met[lane], thread->met[lane]);
  }
  for (Thread* thread : party) {
    if (thread)
      thread->met = met;
  }
  release(party);
}

/// The compiler may have made copies of a call, so it is known by its line.
std::tuple<int, const std::string&> line_of(const Thread& thread) {
  const Frame& frame = users_frame(thread.meeting.site);
  return {frame.line, frame.file};
}

bool is_same_meeting(const Thread& one, const Thread& other) {
  const Party& party = one.meeting.party;
  if (!is_waiting(other, party.scope) || one.meeting.combine != other.meeting.combine)
    return false;
  if (party.scope == Scope::Warp)
    return party.lanes == other.meeting.party.lanes;
  return one.meeting.site == other.meeting.site || !current_launch.is_on_gpu ||
         line_of(one) == line_of(other);
}

/// The lanes of one warp.
struct WarpOf {
  explicit WarpOf(const Thread& thread)
      : first(&thread.team->threads[thread.rank - (thread.rank % warp_size())]),
        last(std::min(first + warp_size(),
                      thread.team->threads.data() + thread.team->threads.size())) {}
  Thread* begin() const { return first; }
  Thread* end() const { return last; }
  Thread* first;
  Thread* last;
};

/// A lane that `thread` names and waits for in vain, or null. Nobody waits for a lane that has
/// ended.
const Thread* missing_lane(const Thread& thread) {
  for (const Thread& other : WarpOf(thread)) {
    if ((thread.meeting.party.lanes & lane_of(other)) != 0 && other.state != State::Finished &&
        !is_same_meeting(thread, other))
      return &other;
  }
  return nullptr;
}

/// A thread that the barrier of `thread` waits for in vain, or null.
const Thread* missing_thread(const Thread& thread) {
  for (const Thread& other : thread.team->threads) {
    const bool has_left =
        other.state == State::Finished && other.has_returned && current_launch.is_on_gpu;
    if (!has_left && !is_same_meeting(thread, other))
      return &other;
  }
  return nullptr;
}

void release_with(const Thread& thread) {
  static auto& party = *new std::vector<Thread*>();
  party.clear();
  if (thread.meeting.party.scope >= Scope::Team) {
    for (Thread& other : thread.team->threads)
      party.push_back(other.state == State::Waiting ? &other : nullptr);
    thread.team->barrier = current_launch.now();
    return release(party);
  }
  for (Thread& other : WarpOf(thread))
    party.push_back(is_same_meeting(thread, other) ? &other : nullptr);
  release_lanes(party);
}

bool release_warp(const WarpOf& warp) {
  bool has_released = false;
  Thread* earliest = nullptr;
  for (Thread& thread : warp) {
    if (is_waiting(thread, Scope::Warp) && !missing_lane(thread)) {
      release_with(thread);
      has_released = true;
    } else if (is_waiting(thread, Scope::Converged) &&
               (!earliest || (thread.meeting.site != earliest->meeting.site &&
                              line_of(thread) < line_of(*earliest)))) {
      earliest = &thread;
    }
  }
  // Lanes that are still in a branch may catch up with those that wait after it.
  if (earliest && !has_released)
    release_with(*earliest);
  return has_released || earliest;
}

[[noreturn]] void stop_at_barrier(Thread& thread, const std::string& text,
                                  const Thread* other = nullptr) {
  running = &thread;
  if (thread.meeting.party.is_widened || (other && other->meeting.party.is_widened))
    give_up("its groups of several warps do not all wait together");
  Event event("barrier");
  event.place("at", users_frame(thread.meeting.site).place()).text("text", text);
  if (other)
    event.text("other_who", name_of(*other));
  if (other && other->state == State::Waiting)
    event.place("other", users_frame(other->meeting.site).place());
  event.stop();
}

} // namespace

void meet(Party party, void* value, Combine combine, const void* context) {
  const Unwatched unwatched;
  Thread& thread = *running;
  thread.meeting = {party, value, combine, context,
                    site_at(*thread.calls, __builtin_return_address(0))};
  if (party.scope == Scope::Warp && (party.lanes & lane_of(thread)) == 0)
    stop_at_barrier(thread, "calls this with a mask that leaves its own lane out");
  if (is_strict() && thread.windows[static_cast<std::size_t>(InnerLoop::Level::Threads)].loop != 0)
    stop_at_barrier(thread, "waits at this barrier within a loop that its team shares");
  thread.state = State::Waiting;
  yield(thread);
}

bool release_meetings(Team& team) {
  bool has_released = false;
  for (std::size_t first = 0; current_launch.is_on_gpu && first < team.threads.size();
       first += static_cast<std::size_t>(warp_size()))
    has_released |= release_warp(WarpOf(team.threads[first]));
  const auto waiting = std::find_if(team.threads.begin(), team.threads.end(),
                                    [](const Thread& one) { return is_waiting(one, Scope::Team); });
  if (has_released || waiting == team.threads.end() || missing_thread(*waiting))
    return has_released;
  release_with(*waiting);
  return true;
}

void check_stalled(Team& team) {
  for (Thread& thread : team.threads) {
    if (is_waiting(thread, Scope::Warp))
      stop_at_barrier(thread, "waits here for the lanes in its mask", missing_lane(thread));
  }
  const auto waiting = std::find_if(team.threads.begin(), team.threads.end(),
                                    [](const Thread& one) { return one.state == State::Waiting; });
  if (const Thread* missing = waiting == team.threads.end() ? nullptr : missing_thread(*waiting))
    stop_at_barrier(*waiting, "waits at this barrier", missing);
}

void release_grid(Team& team) {
  release_with(*std::find_if(team.threads.begin(), team.threads.end(),
                             [](const Thread& one) { return is_waiting(one, Scope::Grid); }));
}

} // namespace kernlint
