// The standard algorithms on views.
//
// Each takes an execution space or a team, after an optional label, and then views or iterators.
// Only the type of the result matters here, so each is declared once, with a rule for that type. On
// an execution space, each waits for the device before it returns.
#pragma once

// clang-format off
namespace Kokkos {

namespace Experimental::Impl {
template <class V> struct RandomAccessIterator {
  using iterator_category = std::random_access_iterator_tag;
  using view_type = V;
  using value_type = typename V::non_const_value_type;
  using difference_type = ptrdiff_t;
  using pointer = typename V::value_type*;
  using reference = typename V::value_type&;
  RandomAccessIterator();
  explicit RandomAccessIterator(V, ptrdiff_t = 0);
  template <class Other> RandomAccessIterator(const RandomAccessIterator<Other>&);
  reference operator*() const, operator[](ptrdiff_t) const;
  RandomAccessIterator &operator++(), &operator--(), &operator+=(ptrdiff_t), &operator-=(ptrdiff_t),
      operator++(int), operator--(int), operator+(ptrdiff_t) const, operator-(ptrdiff_t) const;
#define KERNLINT_ON_ITERATORS(Result, op) template <class Other> Result operator op(const RandomAccessIterator<Other>&) const;
  KERNLINT_ON_ITERATORS(ptrdiff_t, -) KERNLINT_ON_ITERATORS(bool, ==) KERNLINT_ON_ITERATORS(bool, !=)
  KERNLINT_ON_ITERATORS(bool, <) KERNLINT_ON_ITERATORS(bool, <=) KERNLINT_ON_ITERATORS(bool, >)
  KERNLINT_ON_ITERATORS(bool, >=)
  V view() const;
  pointer data() const;
  ptrdiff_t stride() const;
};
template <class V> RandomAccessIterator<V> operator+(ptrdiff_t, const RandomAccessIterator<V>&);
} // namespace Experimental::Impl

namespace Model {
template <class T, class = void> struct IsIterator : std::is_pointer<T> {};
template <class T> struct IsIterator<T, std::void_t<typename T::iterator_category>> : std::true_type {};
template <> struct IsIterator<const char*> : std::false_type {};
template <class T> using Iterator = std::conditional_t<is_view_v<T>, Experimental::Impl::RandomAccessIterator<T>, T>;

/// Splits the arguments of an algorithm into the iterators of its views or ranges, and the rest.
template <class Iterators, class Rest, class... Arguments> struct Split;
template <class... I, class... R> struct Split<List<I...>, List<R...>> {
  template <size_t N> using Nth = std::tuple_element_t<N, std::tuple<I..., void, void>>;
  using Source = Nth<0>;
  using Target = Nth<sizeof...(I) - 1>;
  /// The two outputs of `partition_copy`.
  using Targets = pair<Nth<(sizeof...(I) < 2 ? 0 : sizeof...(I) - 2)>, Target>;
  /// The initial value of a reduction, or else the type of an element.
  using Value = std::tuple_element_t<0, std::tuple<R..., typename std::iterator_traits<Source>::value_type>>;
  using Last = std::tuple_element_t<sizeof...(R), std::tuple<void, R...>>;
};
template <class... I, class... R, class Next, class... More> struct Split<List<I...>, List<R...>, Next, More...>
    : std::conditional_t<is_view_v<Next> || IsIterator<Next>::value, Split<List<I..., Iterator<Next>>, List<R...>, More...>,
                         std::conditional_t<sizeof...(I) == 0, Split<List<>, List<>, More...>,
                                            Split<List<I...>, List<R..., Next>, More...>>> {};
template <class... Arguments> using Algorithm = Split<List<>, List<>, std::decay_t<const Arguments>...>;
template <class T> inline constexpr bool starts_algorithm =
    is_execution_space_v<T> || is_team_handle_v<T> || std::is_convertible_v<const T&, std::string>;
} // namespace Model

namespace Experimental {
template <class... P> Impl::RandomAccessIterator<View<P...>> begin(const View<P...>&);
template <class... P> Impl::RandomAccessIterator<View<P...>> end(const View<P...>&);
template <class... P> Impl::RandomAccessIterator<typename View<P...>::const_type> cbegin(const View<P...>&);
template <class... P> Impl::RandomAccessIterator<typename View<P...>::const_type> cend(const View<P...>&);
template <class Iterator> ptrdiff_t distance(Iterator, Iterator);
template <class First, class Second> void iter_swap(First, Second);
template <class T> void swap(T&, T&);

#define KERNLINT_ALGORITHM(name, ...)                                                              \
  template <class Start, class... Rest, Model::If<Model::starts_algorithm<Start>> = 0, class A = Model::Algorithm<Rest...>> \
  __VA_ARGS__ name(const Start&, const Rest&...) {                                                 \
    if constexpr (!is_team_handle_v<Start>)                                                        \
      fence();                                                                                     \
    return Model::given<__VA_ARGS__>();                                                            \
  }
#define KERNLINT_TESTS(name) KERNLINT_ALGORITHM(name, bool)
#define KERNLINT_FINDS(name) KERNLINT_ALGORITHM(name, typename A::Source)
#define KERNLINT_WRITES(name) KERNLINT_ALGORITHM(name, typename A::Target)
KERNLINT_TESTS(all_of) KERNLINT_TESTS(any_of) KERNLINT_TESTS(none_of) KERNLINT_TESTS(equal)
KERNLINT_TESTS(is_sorted) KERNLINT_TESTS(is_partitioned) KERNLINT_TESTS(lexicographical_compare)
KERNLINT_FINDS(find) KERNLINT_FINDS(find_if) KERNLINT_FINDS(find_if_not) KERNLINT_FINDS(find_end)
KERNLINT_FINDS(find_first_of) KERNLINT_FINDS(adjacent_find) KERNLINT_FINDS(search) KERNLINT_FINDS(search_n)
KERNLINT_FINDS(min_element) KERNLINT_FINDS(max_element) KERNLINT_FINDS(is_sorted_until)
KERNLINT_FINDS(partition_point) KERNLINT_FINDS(for_each_n)
KERNLINT_WRITES(copy) KERNLINT_WRITES(copy_n) KERNLINT_WRITES(copy_if) KERNLINT_WRITES(copy_backward)
KERNLINT_WRITES(move) KERNLINT_WRITES(move_backward) KERNLINT_WRITES(fill_n) KERNLINT_WRITES(generate_n)
KERNLINT_WRITES(transform) KERNLINT_WRITES(replace_copy) KERNLINT_WRITES(replace_copy_if)
KERNLINT_WRITES(remove) KERNLINT_WRITES(remove_if) KERNLINT_WRITES(remove_copy) KERNLINT_WRITES(remove_copy_if)
KERNLINT_WRITES(reverse_copy) KERNLINT_WRITES(rotate) KERNLINT_WRITES(rotate_copy) KERNLINT_WRITES(shift_left)
KERNLINT_WRITES(shift_right) KERNLINT_WRITES(swap_ranges) KERNLINT_WRITES(unique) KERNLINT_WRITES(unique_copy)
KERNLINT_WRITES(adjacent_difference) KERNLINT_WRITES(exclusive_scan) KERNLINT_WRITES(inclusive_scan)
KERNLINT_WRITES(transform_exclusive_scan) KERNLINT_WRITES(transform_inclusive_scan)
KERNLINT_ALGORITHM(fill, void) KERNLINT_ALGORITHM(generate, void) KERNLINT_ALGORITHM(replace, void)
KERNLINT_ALGORITHM(replace_if, void) KERNLINT_ALGORITHM(reverse, void) KERNLINT_ALGORITHM(for_each, typename A::Last)
KERNLINT_ALGORITHM(count, ptrdiff_t) KERNLINT_ALGORITHM(count_if, ptrdiff_t)
KERNLINT_ALGORITHM(reduce, typename A::Value) KERNLINT_ALGORITHM(transform_reduce, typename A::Value)
KERNLINT_ALGORITHM(minmax_element, pair<typename A::Source, typename A::Source>)
KERNLINT_ALGORITHM(mismatch, pair<typename A::Source, typename A::Target>)
KERNLINT_ALGORITHM(partition_copy, typename A::Targets)
} // namespace Experimental

} // namespace Kokkos
// clang-format on
