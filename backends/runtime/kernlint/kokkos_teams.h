// The threads of a Kokkos team, and the loops that they share.
//
// Kokkos's Serial backend gives a team one thread, so these take the place of its own classes. They
// are declared before Kokkos is read, so that its helpers, such as `local_deep_copy`, find them
// too.
#pragma once

#include <array>
#include <kernlint/teams.h>
#include <tuple>
#include <type_traits>

namespace kernlint {

constexpr Party whole_team{Party::Scope::Team};

/// What the loops need to know of the running thread.
struct TeamThread {
  int rank;
  int size;
};

/// Makes each thread's `value` the join of all. `Reducer` is one of Kokkos's.
template <class Reducer, class T>
void reduce_over_team(const Reducer& reducer, T& value) {
  const auto join = [&](T left, const T& right) {
    reducer.join(left, right);
    return left;
  };
  value = scan_over(whole_team, value, join).total;
}

/// A plain variable as the result of a reduction.
template <class T>
struct SumInto {
  using value_type = T;
  T& result;
  T& reference() const { return result; }
  void init(T& value) const { value = T(); }
  void join(T& total, const T& value) const { total += value; }
};

template <class Result, class = typename std::decay_t<Result>::reducer>
std::decay_t<Result> as_reducer(Result&& result, int /*preferred*/) {
  return result;
}
template <class Result>
SumInto<Result> as_reducer(Result& result, long /*otherwise*/) {
  return {result};
}

template <class Functor, std::size_t position, class... Parameters>
std::decay_t<std::tuple_element_t<position, std::tuple<Parameters...>>>
parameter_of(void (Functor::*)(Parameters...) const, std::integral_constant<std::size_t, position>);

} // namespace kernlint

namespace Kokkos {

template <class Space>
class WatchedMember {
public:
  using execution_space = Space;
  using scratch_memory_space = typename Space::scratch_memory_space;
  using team_handle = WatchedMember;

  WatchedMember(int league_rank, int league_size, int team_size, scratch_memory_space scratch)
      : thread{kernlint::team_rank(), team_size}, league_rank_(league_rank),
        league_size_(league_size), scratch_(scratch) {}

  int league_rank() const { return league_rank_; }
  int league_size() const { return league_size_; }
  int team_size() const { return thread.size; }
  int team_rank() const {
    kernlint::note_thread_data();
    return thread.rank;
  }

  const scratch_memory_space& team_shmem() const { return team_scratch(0); }
  const scratch_memory_space& team_scratch(int level) const {
    return scratch_.set_team_thread_mode(level, 1, 0);
  }
  const scratch_memory_space& thread_scratch(int level) const {
    return scratch_.set_team_thread_mode(level, thread.size, team_rank());
  }

  void team_barrier() const { kernlint::meet(kernlint::whole_team); }
  template <class T>
  void team_broadcast(T& value, int source) const {
    value = kernlint::value_from(kernlint::whole_team, value, source);
  }
  template <class Functor, class T>
  void team_broadcast(const Functor& functor, T& value, int source) const {
    functor(value);
    team_broadcast(value, source);
  }
  template <class Reducer>
  void team_reduce(const Reducer& reducer) const {
    kernlint::reduce_over_team(reducer, reducer.reference());
  }
  template <class Reducer, class T>
  void team_reduce(const Reducer& reducer, T value) const {
    kernlint::reduce_over_team(reducer, value);
    reducer.reference() = value;
  }
  template <class T>
  T team_scan(const T& value, T* global = nullptr) const {
    const auto scanned =
        kernlint::scan_over(kernlint::whole_team, value, [](T a, T b) -> T { return a + b; });
    T start = T();
    if (global && thread.rank == 0)
      start = kernlint::atomically(*global, [&](T old) { return old + scanned.total; });
    team_broadcast(start, 0);
    return scanned.is_first ? start : start + scanned.before;
  }

  kernlint::TeamThread thread;

private:
  int league_rank_;
  int league_size_;
  scratch_memory_space scratch_;
};

/// The indices of an inner loop, which go to the threads of a team, to the lanes of each, or both.
template <class Integer>
struct WatchedRange {
  using Level = kernlint::InnerLoop::Level;
  Integer start;
  Integer end;
  kernlint::TeamThread thread;
  bool has_threads;
  bool has_lanes;

  kernlint::Index rounds() const {
    return start < end ? (static_cast<kernlint::Index>(end - start) + thread.size - 1) / thread.size
                       : 0;
  }

  /// In each round, each thread takes one index. The order of the threads turns from round to
  /// round, so that indices a multiple of the team's size apart do not always go to one thread.
  int turn(kernlint::Index round) const {
    kernlint::Index digits = 0;
    for (; round > 0 && thread.size > 1; round /= thread.size)
      digits += round % thread.size;
    return static_cast<int>(digits % thread.size);
  }

  /// It may lie past the end.
  kernlint::Index own_index(kernlint::Index round) const {
    return static_cast<kernlint::Index>(start) + (round * thread.size) +
           ((thread.rank + thread.size - turn(round)) % thread.size);
  }

  template <class Function>
  void for_each(const Function& function) const {
    const kernlint::InnerLoop loop(has_lanes ? Level::Lanes : Level::Threads);
    for (kernlint::Index round = 0, count = rounds(); round < count; ++round) {
      const kernlint::Index index = own_index(round);
      if (has_lanes || thread.size > 1)
        loop.start_iteration();
      if (index < static_cast<kernlint::Index>(end))
        function(static_cast<Integer>(index));
    }
  }
};

#define KERNLINT_RANGE(name, thread, has_threads, has_lanes)                                       \
  template <class Space, class Start, class End>                                                   \
  auto name(const WatchedMember<Space>& member, const Start& start, const End& end) {              \
    using Integer = decltype(start + end);                                                         \
    return WatchedRange<Integer>{static_cast<Integer>(start), static_cast<Integer>(end), thread,   \
                                 has_threads, has_lanes};                                          \
  }                                                                                                \
  template <class Space, class End>                                                                \
  auto name(const WatchedMember<Space>& member, const End& end) {                                  \
    return name(member, 0, end);                                                                   \
  }
KERNLINT_RANGE(TeamThreadRange, member.thread, true, false)
KERNLINT_RANGE(TeamVectorRange, member.thread, true, true)
// NOLINTNEXTLINE(misc-unused-parameters): each thread runs all of this range.
KERNLINT_RANGE(ThreadVectorRange, (kernlint::TeamThread{0, 1}), false, true)
#undef KERNLINT_RANGE

template <class Integer, class Functor>
void unwatched_for(const WatchedRange<Integer>& range, const Functor& functor) {
  range.for_each(functor);
}

template <class Integer, class Functor, class... Results>
void unwatched_reduce(const WatchedRange<Integer>& range, const Functor& functor,
                      Results&&... results) {
  [&](const auto&... reducers) {
    [&](auto... values) {
      (reducers.init(values), ...);
      range.for_each([&](Integer index) { functor(index, values...); });
      if (range.has_threads)
        (kernlint::reduce_over_team(reducers, values), ...);
      ((reducers.reference() = values), ...);
    }(typename std::decay_t<decltype(reducers)>::value_type()...);
  }(kernlint::as_reducer(results, 0)...);
}

template <class Integer, class Functor, class Result>
void unwatched_scan(const WatchedRange<Integer>& range, const Functor& functor, Result&& result) {
  const auto reducer = kernlint::as_reducer(result, 0);
  using T = typename decltype(reducer)::value_type;
  struct Step {
    T own, before, total;
  };
  T total;
  reducer.init(total);
  for (kernlint::Index round = 0; round < range.rounds(); ++round) {
    const kernlint::Index index = range.own_index(round);
    const bool is_inside = index < static_cast<kernlint::Index>(range.end);
    Step step{total, total, total};
    reducer.init(step.own);
    if (is_inside)
      functor(static_cast<Integer>(index), step.own, false);
    const auto combine = [&](Step* const* all, int count) {
      T sum = total;
      for (int i = 0; i < count; ++i) {
        Step& next = *all[(i + range.turn(round)) % count];
        next.before = sum;
        reducer.join(sum, next.own);
      }
      for (int i = 0; i < count; ++i)
        all[i]->total = sum;
    };
    if (range.has_threads)
      step = kernlint::meet_with(kernlint::whole_team, step, combine);
    else
      reducer.join(step.total, step.own);
    if (is_inside)
      functor(static_cast<Integer>(index), step.before, true);
    total = step.total;
  }
  reducer.reference() = total;
}

template <class Integer, class Functor>
void unwatched_scan(const WatchedRange<Integer>& range, const Functor& functor) {
  decltype(kernlint::parameter_of(&Functor::operator(),
                                  std::integral_constant<std::size_t, 1>())) total;
  unwatched_scan(range, functor, total);
}

struct WatchedSingle {
  bool is_chosen;
  bool is_for_team;
};

template <class Space>
WatchedSingle PerTeam(const WatchedMember<Space>& member) {
  return {member.thread.rank == 0, true};
}
template <class Space>
WatchedSingle PerThread(const WatchedMember<Space>& /*member*/) {
  return {true, false};
}

template <class Functor>
void single(WatchedSingle who, const Functor& functor) {
  if (who.is_chosen)
    functor();
}
template <class Functor, class T>
void single(WatchedSingle who, const Functor& functor, T& value) {
  if (who.is_chosen)
    functor(value);
  if (who.is_for_team)
    value = kernlint::value_from(kernlint::whole_team, value, 0);
}

} // namespace Kokkos
