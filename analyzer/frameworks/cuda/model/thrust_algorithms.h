// Thrust's algorithms. Each takes any arguments, of which the first may be an execution policy.
// Only the type of the result is worked out, from the types of the arguments.
#pragma once

#include <cuda-model/thrust.h>

// clang-format off
namespace thrust {

/// The type of argument `N`, where a leading policy does not count.
template <size_t N, class First, class... Rest> struct __argument {
  using type = std::tuple_element_t<N + std::is_base_of_v<__any_policy, First>, std::tuple<First, Rest...>>;
};
/// The number of arguments, where a leading policy does not count.
template <class First, class... Rest>
constexpr size_t __count = sizeof...(Rest) + !std::is_base_of_v<__any_policy, First>;

#define KERNLINT_ALGORITHM(name, ...) template <class... A> __VA_ARGS__ name(A...);
#define KERNLINT_ARGUMENT(n) typename __argument<(n), A...>::type
#define KERNLINT_FROM_END(n) __count<A...> - 1 - (n)
#define KERNLINT_IN_PLACE(name) KERNLINT_ALGORITHM(name, void)
// These return the type of argument `n`, or a pair of the types of arguments `n` and `m`.
#define KERNLINT_RETURNS(name, n) KERNLINT_ALGORITHM(name, KERNLINT_ARGUMENT(n))
#define KERNLINT_RETURNS_TWO(name, n, m)                                                           \
  KERNLINT_ALGORITHM(name, pair<KERNLINT_ARGUMENT(n), KERNLINT_ARGUMENT(m)>)

KERNLINT_IN_PLACE(fill) KERNLINT_IN_PLACE(uninitialized_fill) KERNLINT_IN_PLACE(generate)
KERNLINT_IN_PLACE(sequence) KERNLINT_IN_PLACE(tabulate) KERNLINT_IN_PLACE(replace)
KERNLINT_IN_PLACE(replace_if) KERNLINT_IN_PLACE(reverse) KERNLINT_IN_PLACE(scatter)
KERNLINT_IN_PLACE(scatter_if) KERNLINT_IN_PLACE(shuffle) KERNLINT_IN_PLACE(shuffle_copy)
KERNLINT_IN_PLACE(sort) KERNLINT_IN_PLACE(stable_sort) KERNLINT_IN_PLACE(sort_by_key)
KERNLINT_IN_PLACE(stable_sort_by_key)

KERNLINT_ALGORITHM(all_of, bool) KERNLINT_ALGORITHM(any_of, bool) KERNLINT_ALGORITHM(none_of, bool)
KERNLINT_ALGORITHM(equal, bool) KERNLINT_ALGORITHM(is_sorted, bool) KERNLINT_ALGORITHM(is_partitioned, bool)
KERNLINT_ALGORITHM(count, ptrdiff_t) KERNLINT_ALGORITHM(count_if, ptrdiff_t)
KERNLINT_ALGORITHM(unique_count, ptrdiff_t)

// A position in the input.
KERNLINT_RETURNS(for_each, 0) KERNLINT_RETURNS(for_each_n, 0) KERNLINT_RETURNS(fill_n, 0)
KERNLINT_RETURNS(uninitialized_fill_n, 0) KERNLINT_RETURNS(generate_n, 0) KERNLINT_RETURNS(find, 0)
KERNLINT_RETURNS(find_if, 0) KERNLINT_RETURNS(find_if_not, 0) KERNLINT_RETURNS(min_element, 0)
KERNLINT_RETURNS(max_element, 0) KERNLINT_RETURNS(remove, 0) KERNLINT_RETURNS(remove_if, 0)
KERNLINT_RETURNS(unique, 0) KERNLINT_RETURNS(partition, 0) KERNLINT_RETURNS(stable_partition, 0)
KERNLINT_RETURNS(partition_point, 0) KERNLINT_RETURNS(is_sorted_until, 0)
KERNLINT_RETURNS_TWO(minmax_element, 0, 0) KERNLINT_RETURNS_TWO(equal_range, 0, 0)
KERNLINT_RETURNS_TWO(mismatch, 0, 2) KERNLINT_RETURNS_TWO(unique_by_key, 0, 2)

// The end of the output.
KERNLINT_RETURNS(copy, 2) KERNLINT_RETURNS(copy_n, 2) KERNLINT_RETURNS(uninitialized_copy, 2)
KERNLINT_RETURNS(uninitialized_copy_n, 2) KERNLINT_RETURNS(swap_ranges, 2) KERNLINT_RETURNS(reverse_copy, 2)
KERNLINT_RETURNS(unique_copy, 2) KERNLINT_RETURNS(remove_copy, 2) KERNLINT_RETURNS(replace_copy, 2)
KERNLINT_RETURNS(adjacent_difference, 2) KERNLINT_RETURNS(inclusive_scan, 2) KERNLINT_RETURNS(exclusive_scan, 2)
KERNLINT_RETURNS(transform_inclusive_scan, 2) KERNLINT_RETURNS(transform_exclusive_scan, 2)
KERNLINT_RETURNS(inclusive_scan_by_key, 3) KERNLINT_RETURNS(exclusive_scan_by_key, 3)
KERNLINT_RETURNS(gather, 3) KERNLINT_RETURNS(gather_if, 4) KERNLINT_RETURNS(merge, 4)
KERNLINT_RETURNS(set_union, 4) KERNLINT_RETURNS(set_intersection, 4) KERNLINT_RETURNS(set_difference, 4)
KERNLINT_RETURNS(set_symmetric_difference, 4)
KERNLINT_RETURNS(transform, KERNLINT_FROM_END(1)) KERNLINT_RETURNS(transform_if, KERNLINT_FROM_END(2))
KERNLINT_RETURNS(copy_if, KERNLINT_FROM_END(1)) KERNLINT_RETURNS(remove_copy_if, KERNLINT_FROM_END(1))
KERNLINT_RETURNS(replace_copy_if, KERNLINT_FROM_END(2))
KERNLINT_RETURNS_TWO(reduce_by_key, 3, 4) KERNLINT_RETURNS_TWO(unique_by_key_copy, 3, 4)
KERNLINT_RETURNS_TWO(merge_by_key, 6, 7)
KERNLINT_RETURNS_TWO(partition_copy, KERNLINT_FROM_END(2), KERNLINT_FROM_END(1))
KERNLINT_RETURNS_TWO(stable_partition_copy, KERNLINT_FROM_END(2), KERNLINT_FROM_END(1))

// The type of the initial value, or with none that of the items.
KERNLINT_RETURNS(transform_reduce, 3) KERNLINT_RETURNS(inner_product, 3)
KERNLINT_ALGORITHM(reduce, std::conditional_t<__count<A...> == 2, kernlint_model::ValueOf<KERNLINT_ARGUMENT(0)>,
                                              KERNLINT_ARGUMENT(__count<A...> == 2 ? 0 : 2)>)

// With five arguments or more, these look up many values and return the end of the output.
KERNLINT_RETURNS(lower_bound, __count<A...> < 5 ? 0 : 4) KERNLINT_RETURNS(upper_bound, __count<A...> < 5 ? 0 : 4)
KERNLINT_ALGORITHM(binary_search, std::conditional_t<(__count<A...> < 5), bool, KERNLINT_ARGUMENT(__count<A...> < 5 ? 0 : 4)>)

} // namespace thrust
// clang-format on
