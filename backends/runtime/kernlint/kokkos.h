// Kokkos, with each dispatch watched. A harness is compiled with this before all else.
//
// Kokkos's own dispatches get other names. Ours take their place, and hand them the functor in a
// wrapper that watches each iteration. So ranges, reducers and views are all Kokkos's own. Teams
// are not: see `kokkos_teams.h`.
#ifndef KERNLINT_KOKKOS_H
#define KERNLINT_KOKKOS_H

#ifndef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
#define KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
#endif
#include <kernlint/kokkos_teams.h>
#define TeamPolicy PlainTeamPolicy
#define parallel_for unwatched_for
#define parallel_reduce unwatched_reduce
#define parallel_scan unwatched_scan
#define throw_runtime_exception throw_or_stop
#include <Kokkos_Core.hpp>
#undef TeamPolicy
#undef parallel_for
#undef parallel_reduce
#undef parallel_scan

// Kokkos 3 defines it only if it was itself built as C++17.
#ifndef KOKKOS_CLASS_LAMBDA
#define KOKKOS_CLASS_LAMBDA [ =, *this ]
#endif

#include <kernlint/kokkos_team_policy.h>
#include <stdexcept>
#include <tuple>

/// Kokkos 3 throws at an overrun, and the stack would be gone where that is caught.
__attribute__((weak)) void Kokkos::Impl::throw_or_stop(const std::string& message) {
  kernlint::stop_in_iteration(message.c_str());
  throw std::runtime_error(message);
}

namespace kernlint {

enum class Pattern { For, Reduce, Scan };

#define KERNLINT_DETECT(name, ...)                                                                 \
  template <class T, class = void>                                                                 \
  constexpr bool name = false;                                                                     \
  template <class T>                                                                               \
  constexpr bool name<T, std::void_t<__VA_ARGS__>> = true;
KERNLINT_DETECT(is_range, decltype(std::declval<T>().begin()), typename T::execution_policy)
KERNLINT_DETECT(is_box, decltype(std::declval<T>().m_lower))
KERNLINT_DETECT(is_policy, typename T::execution_policy)
KERNLINT_DETECT(has_team_shmem_size, decltype(std::declval<T>().team_shmem_size(1)))
KERNLINT_DETECT(has_shmem_size, decltype(std::declval<T>().shmem_size(1)))
KERNLINT_DETECT(has_value_type, typename T::value_type)
KERNLINT_DETECT(has_value_count, decltype(std::declval<T>().value_count))
KERNLINT_DETECT(has_one_call, decltype(&T::operator()))
#undef KERNLINT_DETECT

template <class Policy>
constexpr bool is_league = std::is_base_of_v<League, Policy>;

/// The ranges of a policy's indices. That of a team policy counts its teams.
struct Box {
  static constexpr int max_rank = 8;
  int rank = 0;
  Index first[max_rank] = {};
  Index last[max_rank] = {};
  League league;

  template <class Policy>
  explicit Box(const Policy& policy) {
    if constexpr (std::is_arithmetic_v<Policy> || std::is_enum_v<Policy>) {
      add(0, policy);
    } else if constexpr (is_box<Policy>) {
      for (int axis = 0; axis < Policy::rank; ++axis)
        add(policy.m_lower[axis], policy.m_upper[axis]);
    } else if constexpr (is_range<Policy>) {
      add(policy.begin(), policy.end());
    } else if constexpr (is_league<Policy>) {
      league = policy;
      add(0, league.teams);
    }
  }
  void add(Index start, Index stop) {
    first[rank] = start;
    last[rank++] = stop - 1;
  }
};

/// One call of a functor, whose indices come before its other arguments.
template <class Policy, class Functor>
struct Iteration {
  const Functor& functor;
  Dispatch& dispatch;
  const Box& box;
  bool is_reversed;
  Index ids[Box::max_rank] = {};
  int rank = 0;

  /// It is an accumulator or a tag. All iterations, and all threads of a team, get the same one.
  template <class Argument>
  Argument& prepare(Argument& argument) {
    using Plain = std::remove_cv_t<Argument>;
    if constexpr (std::is_pointer_v<Plain> && has_value_count<Functor>)
      share(argument, functor.value_count * sizeof(*argument));
    else if (!std::is_empty_v<Plain>)
      share(&argument, sizeof argument);
    return argument;
  }

  template <class Integer>
  Integer index(Integer given) {
    ids[rank] = is_reversed ? box.first[rank] + box.last[rank] - given : given;
    return static_cast<Integer>(ids[rank++]);
  }

  template <std::size_t position, std::size_t start, std::size_t stop, class Argument>
  decltype(auto) pass(Argument&& argument) {
    if constexpr (position >= start && position < stop)
      return index(argument);
    else if constexpr (std::is_lvalue_reference_v<Argument>)
      return prepare(argument);
    else
      return std::decay_t<Argument>(prepare(argument));
  }

  /// `call` gets the running thread's member.
  template <class Call>
  void run_team(const Call& call) {
    const League& league = box.league;
    const int size = league.threads >= 0     ? league.threads
                     : dispatch.is_ordered() ? 1
                                             : usual_team_size;
    std::array bytes{league.scratch_bytes(0, size), league.scratch_bytes(1, size)};
    if constexpr (has_team_shmem_size<Functor>)
      bytes[0] += functor.team_shmem_size(size);
    else if constexpr (has_shmem_size<Functor>)
      bytes[0] += functor.shmem_size(size);
    using Member = typename Policy::member_type;
    const typename Member::scratch_memory_space scratch(scratch_memory(0, bytes[0]), bytes[0],
                                                        scratch_memory(1, bytes[1]), bytes[1]);
    const auto body = [&] { call(Member(static_cast<int>(ids[0]), league.teams, size, scratch)); };
    dispatch.run_team(Task(body), ids[0], size);
  }

  template <bool is_index, class Argument, class Member>
  static decltype(auto) for_thread(Argument& argument, const Member& member) {
    if constexpr (is_index)
      return member;
    else
      return argument;
  }

  template <std::size_t start, std::size_t stop, std::size_t... positions, class... Arguments>
  void run(std::index_sequence<positions...>, Arguments&&... arguments) {
    // Braces evaluate from the left.
    std::tuple<decltype(pass<positions, start, stop>(std::declval<Arguments>()))...> all{
        pass<positions, start, stop>(std::forward<Arguments>(arguments))...};
    if constexpr (is_league<Policy>) {
      run_team([&](const typename Policy::member_type& member) {
        functor(for_thread < positions == start > (std::get<positions>(all), member)...);
      });
    } else {
      const auto body = [&] { functor(std::get<positions>(all)...); };
      dispatch.run_iteration(Task(body), ids, rank);
    }
  }
};

template <class Policy>
constexpr std::size_t rank_of() {
  if constexpr (is_box<Policy>)
    return Policy::rank;
  else
    return is_range<Policy> || is_league<Policy> || !std::is_class_v<Policy> ? 1 : 0;
}

template <class Policy>
constexpr std::size_t tags_of() {
  if constexpr (is_policy<Policy>)
    return std::is_void_v<typename Policy::work_tag> ? 0 : 1;
  else
    return 0;
}

/// Kokkos reads an accumulator's type off the functor's one `operator()`, which a wrapper hides.
template <class Functor, class Value>
struct WithValue : Functor {
  using value_type = Value;
};
template <class Functor>
struct WithValue<Functor, void> : Functor {};

template <Pattern pattern, class Policy, class Functor, class Value>
struct Watched : WithValue<Functor, Value> {
  Dispatch* kernlint_dispatch;
  const Box* kernlint_box;

  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    constexpr std::size_t start = tags_of<Policy>();
    constexpr std::size_t stop = start + rank_of<Policy>();
    Iteration<Policy, Functor> iteration{*this, *kernlint_dispatch, *kernlint_box,
                                         pattern != Pattern::Scan &&
                                             kernlint_dispatch->is_reversed()};
    iteration.template run<start, stop>(std::index_sequence_for<Arguments...>(),
                                        std::forward<Arguments>(arguments)...);
    if constexpr (pattern == Pattern::Reduce) {
      const auto& last = std::get<sizeof...(Arguments) - 1>(std::tie(arguments...));
      using Last = std::decay_t<decltype(last)>;
      if constexpr (std::is_arithmetic_v<Last>)
        kernlint_dispatch->note_partial(last, std::is_floating_point_v<Last>, sizeof last);
    }
  }
};

template <class T>
struct Is {
  using type = T;
};

template <std::size_t from_end, class Functor, class... Parameters>
auto parameter_from_end(void (Functor::*)(Parameters...) const) {
  return Is<std::decay_t<
      std::tuple_element_t<sizeof...(Parameters) - from_end, std::tuple<Parameters...>>>>();
}

struct Unknown {};

/// `void` if Kokkos needs none from the wrapper.
template <Pattern pattern, class Functor, class... Results>
auto value_of() {
  if constexpr (pattern == Pattern::For || has_value_type<Functor> || sizeof...(Results) > 1) {
    return Is<void>();
  } else if constexpr (has_one_call<Functor>) {
    return parameter_from_end < pattern == Pattern::Scan ? 2 : 1 > (&Functor::operator());
  } else if constexpr (sizeof...(Results) == 1) {
    using Result = std::decay_t<std::tuple_element_t<0, std::tuple<Results...>>>;
    if constexpr (Kokkos::is_view<Result>::value || Kokkos::is_reducer<Result>::value)
      return Is<typename Result::value_type>();
    else
      return Is<Result>();
  } else {
    return Is<Unknown>();
  }
}

template <Pattern pattern, class... Arguments>
void forward(Arguments&&... arguments) {
  if constexpr (pattern == Pattern::For)
    Kokkos::unwatched_for(std::forward<Arguments>(arguments)...);
  else if constexpr (pattern == Pattern::Reduce)
    Kokkos::unwatched_reduce(std::forward<Arguments>(arguments)...);
  else
    Kokkos::unwatched_scan(std::forward<Arguments>(arguments)...);
}

/// Kokkos runs a league as a range, of which each iteration is a team.
template <class Policy>
decltype(auto) range_of(const Policy& policy) {
  if constexpr (!is_league<Policy>)
    return policy;
  else if constexpr (std::is_void_v<typename Policy::work_tag>)
    return Kokkos::RangePolicy<typename Policy::execution_space>(0, policy.teams);
  else
    return Kokkos::RangePolicy<typename Policy::execution_space, typename Policy::work_tag>(
        0, policy.teams);
}

/// `Watched` derives from the functor. A final functor is held in this member instead.
template <class Functor>
struct Holder {
  Functor functor;
  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    functor(std::forward<Arguments>(arguments)...);
  }
};

template <Pattern pattern, class Policy, class Functor, class... Results>
void dispatch_outer(Place site, const Policy& policy, const Functor& functor,
                    Results&&... results) {
  using Value = typename decltype(value_of<pattern, Functor, Results...>())::type;
  constexpr bool is_final = std::is_final_v<Functor>;
  if constexpr (!is_league<Policy> &&
                ((is_final && pattern != Pattern::For) || std::is_same_v<Value, Unknown>)) {
    note_unwatched(site);
    forward<pattern>(policy, functor, std::forward<Results>(results)...);
  } else {
    const Box box(policy);
    using Base = std::conditional_t<is_final, Holder<Functor>, Functor>;
    Watched<pattern, Policy, Base, Value> watched{{Base{functor}}, nullptr, &box};
    Dispatch dispatch(site);
    watched.kernlint_dispatch = &dispatch;
    forward<pattern>(range_of(policy), watched, std::forward<Results>(results)...);
  }
}

template <class T>
constexpr bool is_label = std::is_convertible_v<T, std::string>;

/// The label is dropped.
template <Pattern pattern, class First, class Second, class... Rest>
void dispatch(Place site, const First& first, const Second& second, Rest&&... rest) {
  if constexpr (is_label<const First&>)
    dispatch<pattern>(site, second, std::forward<Rest>(rest)...);
  else if constexpr (sizeof...(Rest) == 1 && (is_label<Rest> && ...))
    dispatch<pattern>(site, first, second);
  else if constexpr (is_policy<First> || !std::is_class_v<First>)
    dispatch_outer<pattern>(site, first, second, std::forward<Rest>(rest)...);
  else
    forward<pattern>(first, second, std::forward<Rest>(rest)...);
}

} // namespace kernlint

// No default argument can follow a pack, so there is one overload for each number of arguments.
// clang-format off
#define KERNLINT_1(each) each(1), each(2)
#define KERNLINT_2(each) KERNLINT_1(each), each(3)
#define KERNLINT_3(each) KERNLINT_2(each), each(4)
#define KERNLINT_4(each) KERNLINT_3(each), each(5)
#define KERNLINT_5(each) KERNLINT_4(each), each(6)
#define KERNLINT_6(each) KERNLINT_5(each), each(7)
#define KERNLINT_7(each) KERNLINT_6(each), each(8)
#define KERNLINT_TYPE(n) class T##n
#define KERNLINT_PARAMETER(n) T##n&& argument##n
#define KERNLINT_ARGUMENT(n) std::forward<T##n>(argument##n)
#define KERNLINT_OVERLOAD(name, pattern, all)                                                      \
  template <all(KERNLINT_TYPE)> void name(all(KERNLINT_PARAMETER), kernlint::Place site = kernlint::here()) {  \
    kernlint::dispatch<kernlint::Pattern::pattern>(site, all(KERNLINT_ARGUMENT));                              \
  }
#define KERNLINT_OVERLOADS(name, pattern)                                                          \
  KERNLINT_OVERLOAD(name, pattern, KERNLINT_1) KERNLINT_OVERLOAD(name, pattern, KERNLINT_2)        \
  KERNLINT_OVERLOAD(name, pattern, KERNLINT_3) KERNLINT_OVERLOAD(name, pattern, KERNLINT_4)        \
  KERNLINT_OVERLOAD(name, pattern, KERNLINT_5) KERNLINT_OVERLOAD(name, pattern, KERNLINT_6)        \
  KERNLINT_OVERLOAD(name, pattern, KERNLINT_7)

namespace Kokkos {
KERNLINT_OVERLOADS(parallel_for, For)
KERNLINT_OVERLOADS(parallel_reduce, Reduce)
KERNLINT_OVERLOADS(parallel_scan, Scan)
} // namespace Kokkos
// clang-format on

#endif
