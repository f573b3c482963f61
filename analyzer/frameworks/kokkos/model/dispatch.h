// `parallel_for`, `parallel_reduce`, `parallel_scan` and `single`.
//
// Each works out what Kokkos would pass to the functor, and ends in `Model::invoke`. The analysis
// reads that instance: its template arguments are the functor and what is passed, and its body
// holds a call if and only if an `operator()` accepts them. No faulty functor is an error here.
#pragma once

// clang-format off
namespace Kokkos {
namespace Model {

template <class Functor, class... Passed> void invoke(const Functor& functor, Passed... passed) {
  if constexpr (std::is_invocable_v<const Functor&, Passed...>)
    functor(static_cast<Passed&&>(passed)...);
  else if constexpr (std::is_invocable_v<const Functor&, Passed&...>)
    functor(passed...);
}

/// An accumulator whose type only the functor's parameter tells.
struct Deduced { template <class T> operator T&() const; };
template <class T> T given();

template <class Policy, class = void> struct Passes { using type = List<int64_t>; };
template <class Tag, class Indices> struct Tagged { using type = Indices; };
template <class Tag, class... I> struct Tagged<Tag*, List<I...>> { using type = List<Tag, I...>; };
template <class... I> struct Tagged<void*, List<I...>> { using type = List<I...>; };
template <class Policy> struct Passes<Policy, std::void_t<typename Policy::Indices>>
    : Tagged<typename Policy::work_tag*, typename Policy::Indices> {};

template <class T> using Passed = std::conditional_t<std::is_array_v<T>, std::decay_t<T>, T&>;
template <class Functor, class = void> struct Declared { using type = Deduced; };
template <class Functor> struct Declared<Functor, std::void_t<typename Functor::value_type>> {
  using type = Passed<typename Functor::value_type>;
};
template <class Functor, class Result, class = void> struct Accumulator {
  using type = std::conditional_t<std::is_pointer_v<std::decay_t<Result>>, typename Declared<Functor>::type, Result&>;
};
template <class Functor, class Result> struct Accumulator<Functor, Result, std::enable_if_t<is_reducer_v<Result>>> {
  using type = Passed<typename Result::value_type>;
};
template <class Functor, class... P> struct Accumulator<Functor, View<P...>> {
  using type = std::conditional_t<View<P...>::rank == 0, typename View<P...>::non_const_value_type&,
                                  typename Declared<Functor>::type>;
};

template <class... More, class Functor, class... I> void pass(const Functor& functor, List<I...>) {
  invoke<Functor, I..., More...>(functor, given<I>()..., given<More>()...);
}
template <class... After, class Policy, class Functor, class... Results>
void accumulate(const Policy&, const Functor& functor, const Results&...) {
  if constexpr (sizeof...(Results) == 0)
    pass<typename Declared<Functor>::type, After...>(functor, typename Passes<Policy>::type());
  else
    pass<typename Accumulator<Functor, Results>::type..., After...>(functor, typename Passes<Policy>::type());
}
template <class T> using NoLabel = std::enable_if_t<!std::is_convertible_v<T, std::string> || std::is_integral_v<T>>;

} // namespace Model

template <class Policy, class Functor, class = Model::NoLabel<Policy>>
void parallel_for(const Policy&, const Functor& functor, const std::string& = {}) {
  Model::pass(functor, typename Model::Passes<Policy>::type());
}
template <class Policy, class Functor> void parallel_for(const std::string&, const Policy&, const Functor& functor) {
  Model::pass(functor, typename Model::Passes<Policy>::type());
}
#define KERNLINT_ACCUMULATING(name, ...)                                                           \
  template <class Policy, class Functor, class... Results, class = Model::NoLabel<Policy>>         \
  void name(const Policy& policy, const Functor& functor, Results&&... results) {                  \
    Model::accumulate<__VA_ARGS__>(policy, functor, results...);                                   \
  }                                                                                                \
  template <class Policy, class Functor, class... Results>                                         \
  void name(const std::string&, const Policy& policy, const Functor& functor, Results&&... results) { \
    Model::accumulate<__VA_ARGS__>(policy, functor, results...);                                   \
  }
KERNLINT_ACCUMULATING(parallel_reduce)
KERNLINT_ACCUMULATING(parallel_scan, bool)

template <class Level, class Functor, class... Value> void single(Level, const Functor& functor, Value&... value) {
  Model::invoke<Functor, Value&...>(functor, value...);
}

} // namespace Kokkos
// clang-format on
