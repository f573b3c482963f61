// Barriers, and what the lanes of a warp do together.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <kernlint/teams.h>

namespace kernlint {

#ifdef KERNLINT_WIDE_MASKS
using Mask = unsigned long long;
#else
using Mask = unsigned;
#endif

constexpr Party whole_block{Party::Scope::Team};
/// For the functions that take no mask.
constexpr Party converged{Party::Scope::Converged};

inline Party lanes_in(Lanes mask) { return {Party::Scope::Warp, mask}; }
inline int lane() { return team_rank() % warp_size(); }

template <class T, class Operation>
T total_over(Party party, const T& value, Operation operation) {
  return scan_over(party, value, operation).total;
}

inline Mask ballot(Party party, bool is_true) {
  return total_over(party, Mask{is_true} << lane(), std::bit_or<Mask>());
}

/// The lanes whose value has the same bits.
template <class T>
Mask match(Party party, T value) {
  struct Entry {
    T value;
    Mask same;
  };
  const auto combine = [](Entry* const* all, int count) {
    for (int i = 0; i < count; ++i) {
      for (int k = 0; all[i] && k < count; ++k)
        all[i]->same |= Mask{all[k] && std::memcmp(&all[k]->value, &all[i]->value, sizeof(T)) == 0}
                        << k;
    }
  };
  return meet_with(party, Entry{value, 0}, combine).same;
}

template <class T>
Mask match_all(Party party, T value, int* is_same) {
  const Mask same = match(party, value);
  *is_same = same == ballot(party, true);
  return *is_same != 0 ? same : 0;
}

// A warp is split into groups of `width` lanes. A lane whose source lies outside keeps its value.

inline int source_at(int index, int width) { return (lane() & -width) | (index & (width - 1)); }
inline int source_up(unsigned delta, int width) {
  return delta <= static_cast<unsigned>(lane() % width) ? lane() - static_cast<int>(delta) : lane();
}
inline int source_down(unsigned delta, int width) {
  return delta < static_cast<unsigned>(width - (lane() % width)) ? lane() + static_cast<int>(delta)
                                                                 : lane();
}
inline int source_xor(int bits, int width) {
  const int source = (lane() ^ bits) & (warp_size() - 1);
  return source <= (lane() | (width - 1)) ? source : lane();
}

/// A small integer is shuffled as an `int`.
template <class T>
using Shuffled = std::conditional_t<std::is_integral_v<T> && sizeof(T) < sizeof(int), int, T>;

struct Least {
  template <class T>
  T operator()(const T& left, const T& right) const {
    return right < left ? right : left;
  }
};
struct Greatest {
  template <class T>
  T operator()(const T& left, const T& right) const {
    return left < right ? right : left;
  }
};

} // namespace kernlint

// clang-format off
inline void __syncthreads() { kernlint::meet(kernlint::whole_block); }
inline int __syncthreads_count(int test) { return kernlint::total_over(kernlint::whole_block, int{test != 0}, std::plus<int>()); }
inline int __syncthreads_or(int test) { return __syncthreads_count(test) != 0; }
inline int __syncthreads_and(int test) { return __syncthreads_count(test == 0) == 0; }
inline void __syncwarp(kernlint::Mask mask = -1) { kernlint::meet(kernlint::lanes_in(mask)); }

inline kernlint::Mask __activemask() { return kernlint::ballot(kernlint::converged, true); }
inline kernlint::Mask __ballot(int test) { return kernlint::ballot(kernlint::converged, test != 0); }
inline kernlint::Mask __ballot_sync(kernlint::Mask mask, int test) { return kernlint::ballot(kernlint::lanes_in(mask), test != 0); }
inline int __any(int test) { return __ballot(test) != 0; }
inline int __all(int test) { return __ballot(test == 0) == 0; }
inline int __any_sync(kernlint::Mask mask, int test) { return __ballot_sync(mask, test) != 0; }
inline int __all_sync(kernlint::Mask mask, int test) { return __ballot_sync(mask, test == 0) == 0; }
inline int __uni_sync(kernlint::Mask mask, int test) { return __all_sync(mask, test) | __all_sync(mask, test == 0); }
template <class T> kernlint::Mask __match_any_sync(kernlint::Mask mask, T value) { return kernlint::match(kernlint::lanes_in(mask), value); }
template <class T> kernlint::Mask __match_all_sync(kernlint::Mask mask, T value, int* is_same) {
  return kernlint::match_all(kernlint::lanes_in(mask), value, is_same);
}

#define KERNLINT_SHUFFLE(name, source)                                                             \
  template <class T> kernlint::Shuffled<T> name(T value, int operand, int width = kernlint::warp_size()) { \
    return kernlint::value_from<kernlint::Shuffled<T>>(kernlint::converged, value, kernlint::source(operand, width)); \
  }                                                                                                \
  template <class T> kernlint::Shuffled<T> name##_sync(kernlint::Mask mask, T value, int operand, int width = kernlint::warp_size()) { \
    return kernlint::value_from<kernlint::Shuffled<T>>(kernlint::lanes_in(mask), value, kernlint::source(operand, width)); \
  }
KERNLINT_SHUFFLE(__shfl, source_at) KERNLINT_SHUFFLE(__shfl_up, source_up)
KERNLINT_SHUFFLE(__shfl_down, source_down) KERNLINT_SHUFFLE(__shfl_xor, source_xor)

#define KERNLINT_WARP_REDUCE(name, operation)                                                      \
  template <class T> T __reduce_##name##_sync(kernlint::Mask mask, T value) {                      \
    return kernlint::total_over(kernlint::lanes_in(mask), value, operation());                     \
  }
KERNLINT_WARP_REDUCE(add, std::plus<T>) KERNLINT_WARP_REDUCE(min, kernlint::Least)
KERNLINT_WARP_REDUCE(max, kernlint::Greatest) KERNLINT_WARP_REDUCE(and, std::bit_and<T>)
KERNLINT_WARP_REDUCE(or, std::bit_or<T>) KERNLINT_WARP_REDUCE(xor, std::bit_xor<T>)
    // clang-format on
