// The built-in reducers, and the values from which they start.
#pragma once

// clang-format off
namespace Kokkos {

template <class T> struct reduction_identity {
  static constexpr T sum() { return T(0); }
  static constexpr T prod() { return T(1); }
  static constexpr T min() { return std::numeric_limits<T>::max(); }
  static constexpr T max() { return std::numeric_limits<T>::lowest(); }
  static constexpr T bor() { return T(0); }
  static constexpr T band() { return ~T(0); }
  static constexpr T lor() { return T(0); }
  static constexpr T land() { return T(1); }
};

KERNLINT_CONCEPT(is_reducer, reducer)
template <class T> struct MinMaxScalar { T min_val, max_val; };
template <class T, class I> struct ValLocScalar { T val; I loc; };
template <class T, class I> struct MinMaxLocScalar { T min_val, max_val; I min_loc, max_loc; };
template <class I> struct FirstLocScalar { I min_loc_true; };
template <class I> struct LastLocScalar { I max_loc_true; };
template <class I> struct StdIsPartScalar { I max_loc_true, min_loc_false; };
template <class I> struct StdPartPointScalar { I min_loc_false; };

#define KERNLINT_REDUCER(Name, ...)                                                                \
  struct Name {                                                                                    \
    using reducer = Name;                                                                          \
    using value_type = __VA_ARGS__;                                                                \
    using result_view_type = View<value_type, Space>;                                              \
    Name(value_type&);                                                                             \
    template <class... P> Name(const View<P...>&);                                                 \
    void join(value_type&, const value_type&) const, init(value_type&) const;                      \
    value_type& reference() const;                                                                 \
    bool references_scalar() const;                                                                \
    result_view_type view() const;                                                                 \
  };
#define KERNLINT_SCALAR_REDUCER(Name)                                                              \
  template <class T, class Space = HostSpace> KERNLINT_REDUCER(Name, std::remove_cv_t<T>)          \
  template <class T> Name(T&) -> Name<T>;                                                          \
  template <class T, class... P> Name(View<T, P...>&) -> Name<T, typename View<T, P...>::memory_space>; \
  template <class T, class... P> Name(const View<T, P...>&) -> Name<T, typename View<T, P...>::memory_space>;
#define KERNLINT_LOCATING_REDUCER(Name, Value)                                                     \
  template <class T, class I, class Space = HostSpace>                                             \
  KERNLINT_REDUCER(Name, Value<std::remove_cv_t<T>, std::remove_cv_t<I>>)                          \
  template <class T, class I, class... P>                                                          \
  Name(const View<Value<T, I>, P...>&) -> Name<T, I, typename View<T, P...>::memory_space>;
KERNLINT_SCALAR_REDUCER(Sum) KERNLINT_SCALAR_REDUCER(Prod) KERNLINT_SCALAR_REDUCER(Min)
KERNLINT_SCALAR_REDUCER(Max) KERNLINT_SCALAR_REDUCER(LAnd) KERNLINT_SCALAR_REDUCER(LOr)
KERNLINT_SCALAR_REDUCER(BAnd) KERNLINT_SCALAR_REDUCER(BOr)
template <class T, class Space = HostSpace> KERNLINT_REDUCER(MinMax, MinMaxScalar<std::remove_cv_t<T>>)
template <class T, class... P> MinMax(const View<MinMaxScalar<T>, P...>&) -> MinMax<T, typename View<T, P...>::memory_space>;
KERNLINT_LOCATING_REDUCER(MinLoc, ValLocScalar) KERNLINT_LOCATING_REDUCER(MaxLoc, ValLocScalar)
KERNLINT_LOCATING_REDUCER(MinFirstLoc, ValLocScalar) KERNLINT_LOCATING_REDUCER(MaxFirstLoc, ValLocScalar)
KERNLINT_LOCATING_REDUCER(MinMaxLoc, MinMaxLocScalar)
KERNLINT_LOCATING_REDUCER(MinMaxFirstLastLoc, MinMaxLocScalar)
#define KERNLINT_INDEX_REDUCER(Name, Value)                                                        \
  template <class I, class Space = HostSpace> KERNLINT_REDUCER(Name, Value<std::remove_cv_t<I>>)   \
  template <class I, class... P> Name(const View<Value<I>, P...>&) -> Name<I, typename View<I, P...>::memory_space>;
KERNLINT_INDEX_REDUCER(FirstLoc, FirstLocScalar) KERNLINT_INDEX_REDUCER(LastLoc, LastLocScalar)
KERNLINT_INDEX_REDUCER(StdIsPartitioned, StdIsPartScalar) KERNLINT_INDEX_REDUCER(StdPartitionPoint, StdPartPointScalar)
#define KERNLINT_COMPARING_REDUCER(Name, Value)                                                    \
  template <class T, class I, class Less, class Space = HostSpace> struct Name##CustomComparator : Name<T, I, Space> { \
    using reducer = Name##CustomComparator;                                                        \
    Name##CustomComparator(Value<T, I>&, Less);                                                    \
    template <class... P> Name##CustomComparator(const View<P...>&, Less);                         \
  };
KERNLINT_COMPARING_REDUCER(MinFirstLoc, ValLocScalar) KERNLINT_COMPARING_REDUCER(MaxFirstLoc, ValLocScalar)
KERNLINT_COMPARING_REDUCER(MinMaxFirstLastLoc, MinMaxLocScalar)

} // namespace Kokkos
// clang-format on
