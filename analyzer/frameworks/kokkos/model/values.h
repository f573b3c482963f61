// Arrays, pairs, atomics and the detection idiom.
#pragma once

// clang-format off
namespace Kokkos {

template <class T = void, size_t N = KOKKOS_INVALID_INDEX, class = void> struct Array {
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  T items[N > 0 ? N : 1];
  static constexpr size_t size() { return N; }
  static constexpr size_t max_size() { return N; }
  static constexpr bool empty() { return N == 0; }
  template <class I> constexpr T& operator[](const I& i) { return items[i]; }
  template <class I> constexpr const T& operator[](const I& i) const { return items[i]; }
  constexpr T* data() { return items; }
  constexpr const T* data() const { return items; }
  constexpr T* begin() { return items; }
  constexpr const T* begin() const { return items; }
  constexpr const T* cbegin() const { return items; }
  constexpr T* end() { return items + N; }
  constexpr const T* end() const { return items + N; }
  constexpr const T* cend() const { return items + N; }
  constexpr bool operator==(const Array& other) const {
    size_t same = 0;
    while (same < N && items[same] == other.items[same])
      ++same;
    return same == N;
  }
  constexpr bool operator!=(const Array& other) const { return !(*this == other); }
};
template <class T, class... More> Array(T, More...) -> Array<T, 1 + sizeof...(More)>;
#define KERNLINT_ARRAY_FUNCTIONS(qualifier)                                                        \
  template <size_t I, class T, size_t N> constexpr qualifier T& get(qualifier Array<T, N>& a) { return a.items[I]; } \
  template <size_t I, class T, size_t N>                                                           \
  constexpr qualifier T&& get(qualifier Array<T, N>&& a) { return static_cast<qualifier T&&>(a.items[I]); } \
  template <class T, size_t N> constexpr qualifier T* begin(qualifier Array<T, N>& a) { return a.items; } \
  template <class T, size_t N> constexpr qualifier T* end(qualifier Array<T, N>& a) { return a.items + N; }
KERNLINT_ARRAY_FUNCTIONS() KERNLINT_ARRAY_FUNCTIONS(const)
template <class T, size_t N> constexpr Array<std::remove_cv_t<T>, N> to_array(const T (&items)[N]) {
  Array<std::remove_cv_t<T>, N> copy{};
  for (size_t i = 0; i < N; ++i)
    copy.items[i] = items[i];
  return copy;
}

template <class First, class Second> struct pair {
  using first_type = First;
  using second_type = Second;
  First first;
  Second second;
  pair() = default;
  constexpr pair(const First& a, const Second& b) : first(a), second(b) {}
  template <class A, class B> constexpr pair(const pair<A, B>& other) : first(other.first), second(other.second) {}
  template <class A, class B> pair(const std::pair<A, B>&);
  template <class A, class B> pair& operator=(const pair<A, B>&);
  std::pair<First, Second> to_std_pair() const;
  bool operator==(const pair&) const, operator!=(const pair&) const, operator<(const pair&) const,
      operator<=(const pair&) const, operator>(const pair&) const, operator>=(const pair&) const;
};
template <class A, class B> pair(const std::pair<A, B>&) -> pair<A, B>;
template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return {a, b}; }
template <class A, class B> pair<A&, B&> tie(A&, B&);
template <class T> void kokkos_swap(T&, T&);

#define KERNLINT_ATOMICS(op)                                                                       \
  template <class T> void atomic_##op(T*, Model::Like<T>);                                         \
  template <class T> Model::Like<T> atomic_fetch_##op(T*, Model::Like<T>);                         \
  template <class T> Model::Like<T> atomic_##op##_fetch(T*, Model::Like<T>);
KERNLINT_ATOMICS(add) KERNLINT_ATOMICS(sub) KERNLINT_ATOMICS(mul) KERNLINT_ATOMICS(div)
KERNLINT_ATOMICS(mod) KERNLINT_ATOMICS(min) KERNLINT_ATOMICS(max) KERNLINT_ATOMICS(and)
KERNLINT_ATOMICS(or) KERNLINT_ATOMICS(xor) KERNLINT_ATOMICS(lshift) KERNLINT_ATOMICS(rshift)
KERNLINT_ATOMICS(nand)
#define KERNLINT_UNARY_ATOMIC(name) template <class T> Model::Like<T> atomic_##name(T*);
KERNLINT_UNARY_ATOMIC(inc) KERNLINT_UNARY_ATOMIC(dec) KERNLINT_UNARY_ATOMIC(increment)
KERNLINT_UNARY_ATOMIC(decrement) KERNLINT_UNARY_ATOMIC(fetch_inc) KERNLINT_UNARY_ATOMIC(fetch_dec)
KERNLINT_UNARY_ATOMIC(inc_fetch) KERNLINT_UNARY_ATOMIC(dec_fetch) KERNLINT_UNARY_ATOMIC(load)
template <class T> void atomic_store(T*, Model::Like<T>);
template <class T> void atomic_assign(T*, Model::Like<T>);
template <class T> Model::Like<T> atomic_exchange(T*, Model::Like<T>);
template <class T> Model::Like<T> atomic_compare_exchange(T*, Model::Like<T>, Model::Like<T>);
template <class T> bool atomic_compare_exchange_strong(T*, Model::Like<T>, Model::Like<T>);

struct nonesuch {
  ~nonesuch() = delete;
  nonesuch(const nonesuch&) = delete;
};
namespace Model {
template <class Default, class, template <class...> class Op, class... Arguments> struct Detect : std::false_type {
  using result = Default;
};
template <class Default, template <class...> class Op, class... Arguments>
struct Detect<Default, std::void_t<Op<Arguments...>>, Op, Arguments...> : std::true_type {
  using result = Op<Arguments...>;
};
} // namespace Model
template <class Default, template <class...> class Op, class... A> using detected_or_t = typename Model::Detect<Default, void, Op, A...>::result;
template <template <class...> class Op, class... A> using detected_t = detected_or_t<nonesuch, Op, A...>;
template <template <class...> class Op, class... A> using is_detected = typename Model::Detect<void, void, Op, A...>::type;
template <template <class...> class Op, class... A> inline constexpr bool is_detected_v = is_detected<Op, A...>::value;
template <class T, template <class...> class Op, class... A> using is_detected_exact = std::is_same<T, detected_t<Op, A...>>;
template <class T, template <class...> class Op, class... A> inline constexpr bool is_detected_exact_v = is_detected_exact<T, Op, A...>::value;
template <class T, template <class...> class Op, class... A> using is_detected_convertible = std::is_convertible<detected_t<Op, A...>, T>;
template <class T, template <class...> class Op, class... A> inline constexpr bool is_detected_convertible_v = is_detected_convertible<T, Op, A...>::value;

namespace Impl {
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class T> using remove_cvref_t = Model::Plain<T>;
template <class...> struct always_false : std::false_type {};
template <class...> struct always_true : std::true_type {};
template <class...> struct type_list;
} // namespace Impl

} // namespace Kokkos

template <class T, size_t N> struct std::tuple_size<Kokkos::Array<T, N>> : std::integral_constant<size_t, N> {};
template <size_t I, class T, size_t N> struct std::tuple_element<I, Kokkos::Array<T, N>> { using type = T; };
// clang-format on
