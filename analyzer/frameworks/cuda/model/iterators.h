// Iterators that compute their items. Thrust and libcu++ have nearly the same ones, and those of
// CUB are built in the same way.
#pragma once

#include <cuda-model/libcudacxx.h>

// clang-format off
namespace kernlint_model {

template <class Iterator> using ValueOf = typename std::iterator_traits<Iterator>::value_type;
template <class Iterator> using ReferenceOf = typename std::iterator_traits<Iterator>::reference;
template <class Function, class Iterator> using ResultOf = std::invoke_result_t<Function&, ReferenceOf<Iterator>>;
/// What an output iterator refers to: anything can be assigned to it.
struct Sink { template <class T> const Sink& operator=(const T&) const; };

/// The operations of a random-access iterator of class `Self`.
template <class Self, class Value, class Reference> struct Iterator {
  using value_type = std::remove_cv_t<Value>;
  using reference = Reference;
  using pointer = Value*;
  using difference_type = ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  Reference operator*() const, operator[](ptrdiff_t) const;
  Value* operator->() const;
  Self &operator++(), &operator--(), operator++(int), operator--(int), &operator+=(ptrdiff_t),
      &operator-=(ptrdiff_t), operator+(ptrdiff_t) const, operator-(ptrdiff_t) const;
};
template <class Self, class... Rest> Self operator+(ptrdiff_t, const Iterator<Self, Rest...>&);
#define KERNLINT_BETWEEN(Result, op)                                                               \
  template <class... A, class... B> Result operator op(const Iterator<A...>&, const Iterator<B...>&);
KERNLINT_BETWEEN(ptrdiff_t, -) KERNLINT_BETWEEN(bool, ==) KERNLINT_BETWEEN(bool, !=)
KERNLINT_BETWEEN(bool, <) KERNLINT_BETWEEN(bool, <=) KERNLINT_BETWEEN(bool, >) KERNLINT_BETWEEN(bool, >=)

} // namespace kernlint_model

// Follows a `template <...>`, whose parameters are repeated as the last operands.
#define KERNLINT_ITERATOR(name, Value, Reference, ...)                                             \
  struct name : kernlint_model::Iterator<name<__VA_ARGS__>, Value, Reference> {                    \
    template <class... Arguments> name(Arguments...);                                              \
  }
// The same for one that wraps an iterator `Base`.
#define KERNLINT_ADAPTOR(name, Value, Reference, ...)                                              \
  struct name : kernlint_model::Iterator<name<__VA_ARGS__>, Value, Reference> {                    \
    template <class... Arguments> name(Arguments...);                                              \
    Base base() const;                                                                             \
  }
// `make_name(a, b)` and the deduction guide for `name(a, b)`. The last operands order the types.
#define KERNLINT_MAKER(name, ...)                                                                  \
  template <class A, class B> name<__VA_ARGS__> make_##name(A, B);                                 \
  template <class A, class B> name(A, B) -> name<__VA_ARGS__>;

// The trailing parameters `Options` stand for Thrust's choices of system and of traversal.
#define KERNLINT_FANCY_ITERATORS                                                                   \
  template <class T, class... Options> KERNLINT_ITERATOR(counting_iterator, T, T, T, Options...);  \
  template <class T> counting_iterator<T> make_counting_iterator(T);                               \
  template <class T> counting_iterator(T) -> counting_iterator<T>;                                 \
  template <class T, class... Options> KERNLINT_ITERATOR(constant_iterator, T, T, T, Options...);  \
  template <class T, class... Index> constant_iterator<T> make_constant_iterator(T, Index...);     \
  template <class T, class... Index> constant_iterator(T, Index...) -> constant_iterator<T>;       \
  template <class Base, class Indices>                                                             \
  KERNLINT_ADAPTOR(permutation_iterator, kernlint_model::ValueOf<Base>,                            \
                   kernlint_model::ReferenceOf<Base>, Base, Indices);                              \
  KERNLINT_MAKER(permutation_iterator, A, B)                                                       \
  template <class Base, class Stride>                                                              \
  KERNLINT_ADAPTOR(strided_iterator, kernlint_model::ValueOf<Base>,                                \
                   kernlint_model::ReferenceOf<Base>, Base, Stride);                               \
  KERNLINT_MAKER(strided_iterator, A, B)                                                           \
  template <class Function, class... Options>                                                      \
  KERNLINT_ITERATOR(tabulate_output_iterator, void, kernlint_model::Sink, Function, Options...);   \
  template <class Function> tabulate_output_iterator<Function> make_tabulate_output_iterator(Function); \
  template <class Function> tabulate_output_iterator(Function) -> tabulate_output_iterator<Function>;

namespace cuda {
KERNLINT_FANCY_ITERATORS
template <class Base, class Function, class Result = kernlint_model::ResultOf<Function, Base>>
KERNLINT_ADAPTOR(transform_iterator, ::std::decay_t<Result>, Result, Base, Function, Result);
KERNLINT_MAKER(transform_iterator, A, B)
template <class Base, class Function>
KERNLINT_ADAPTOR(transform_output_iterator, void, kernlint_model::Sink, Base, Function);
KERNLINT_MAKER(transform_output_iterator, A, B)
struct discard_iterator : kernlint_model::Iterator<discard_iterator, void, kernlint_model::Sink> {
  discard_iterator(ptrdiff_t = 0);
};
discard_iterator make_discard_iterator(ptrdiff_t = 0);
} // namespace cuda
// clang-format on
