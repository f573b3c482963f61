// Thrust's types: tuples, function objects, execution policies, pointers, vectors and iterators.
#pragma once

#include <cuda-model/iterators.h>
#include <system_error>

#define THRUST_VERSION 300000
#define THRUST_MAJOR_VERSION 3
#define THRUST_MINOR_VERSION 0
#define THRUST_SUBMINOR_VERSION 0

// clang-format off
namespace thrust {

using std::tuple, std::make_tuple, std::tie, std::get, std::tuple_size, std::tuple_element, std::pair,
    std::make_pair, std::swap, std::min, std::max, std::distance, std::advance, std::next, std::prev,
    std::iterator_traits, std::reverse_iterator, std::make_reverse_iterator, std::optional,
    std::nullopt, std::not_fn, std::system_error, std::error_code, std::error_category;
using std::plus, std::minus, std::multiplies, std::divides, std::modulus, std::negate, std::equal_to,
    std::not_equal_to, std::less, std::less_equal, std::greater, std::greater_equal, std::logical_and,
    std::logical_or, std::logical_not, std::bit_and, std::bit_or, std::bit_xor, ::cuda::maximum,
    ::cuda::minimum;
const error_category& cuda_category();
template <class T = void> struct identity { template <class U> U operator()(U) const; };
template <class T = void> struct square { template <class U> U operator()(U) const; };
template <class... T> struct project1st { template <class A, class B> A operator()(A, B) const; };
template <class... T> struct project2nd { template <class A, class B> B operator()(A, B) const; };
template <class Argument, class Result> struct unary_function { using result_type = Result; };
template <class Left, class Right, class Result> struct binary_function { using result_type = Result; };
template <class Function> struct zip_function {
  zip_function(Function);
  template <class... T> std::invoke_result_t<Function&, T&...> operator()(const tuple<T...>&) const;
};
template <class Function> zip_function<Function> make_zip_function(Function);

// An expression such as `_1 * 2` is a function object.
namespace placeholders {
struct __expression {
  template <class T> __expression(const T&);
  template <class T, class... Rest> T operator()(const T&, const Rest&...) const;
  __expression operator=(__expression) const, operator-() const, operator!() const, operator~() const;
};
extern const __expression _1, _2, _3, _4, _5, _6, _7, _8, _9, _10;
#define KERNLINT_LAZY(op) __expression operator op(__expression, __expression);
KERNLINT_LAZY(+) KERNLINT_LAZY(-) KERNLINT_LAZY(*) KERNLINT_LAZY(/) KERNLINT_LAZY(%) KERNLINT_LAZY(&)
KERNLINT_LAZY(|) KERNLINT_LAZY(^) KERNLINT_LAZY(<<) KERNLINT_LAZY(>>) KERNLINT_LAZY(&&) KERNLINT_LAZY(||)
KERNLINT_LAZY(==) KERNLINT_LAZY(!=) KERNLINT_LAZY(<) KERNLINT_LAZY(<=) KERNLINT_LAZY(>) KERNLINT_LAZY(>=)
KERNLINT_LAZY(+=) KERNLINT_LAZY(-=) KERNLINT_LAZY(*=) KERNLINT_LAZY(/=)
} // namespace placeholders

struct __any_policy {};
namespace detail {
template <class Derived> struct execution_policy_base : __any_policy {};
} // namespace detail
template <class Derived> struct execution_policy : detail::execution_policy_base<Derived> {};
template <class Derived> struct device_execution_policy : execution_policy<Derived> {};
template <class Derived> struct host_execution_policy : execution_policy<Derived> {};
struct __policy : execution_policy<__policy> {
  __policy on(cudaStream_t) const;
  template <class Allocator> __policy operator()(Allocator&&) const;
};
inline constexpr __policy device{}, host{}, seq{};
namespace cuda {
inline constexpr __policy par{}, par_nosync{};
} // namespace cuda
namespace system {
namespace cuda = thrust::cuda;
using thrust::system_error, thrust::cuda_category;
} // namespace system
struct use_default {};
struct host_system_tag {};
struct device_system_tag {};
struct any_system_tag {};

// The real `device_reference` is a class that copies between host and device on each use.
template <class T> using device_reference = std::add_lvalue_reference_t<T>;
template <class T> struct device_ptr : kernlint_model::Iterator<device_ptr<T>, T, device_reference<T>> {
  device_ptr(T* = nullptr);
  template <class U> device_ptr(const device_ptr<U>&);
  T* get() const;
  explicit operator bool() const;
  bool operator==(std::nullptr_t) const, operator!=(std::nullptr_t) const;
  T* __pointer;
};
template <class T> T* raw_pointer_cast(T*);
template <class T> T* raw_pointer_cast(device_ptr<T>);
template <class T> T& raw_reference_cast(T&);
template <class T> device_ptr<T> device_pointer_cast(T*);
template <class T> device_ptr<T> device_pointer_cast(device_ptr<T>);
template <class T = void> device_ptr<T> device_malloc(size_t);
template <class T> device_ptr<T> device_new(size_t = 1);
template <class T> void device_delete(device_ptr<T>, size_t = 1);
void device_free(device_ptr<void>);
#define KERNLINT_ALLOCATOR(name)                                                                   \
  template <class T> struct name {                                                                 \
    using value_type = T;                                                                          \
    using pointer = device_ptr<T>;                                                                 \
    using const_pointer = device_ptr<const T>;                                                     \
    using size_type = size_t;                                                                      \
    template <class U> struct rebind { using other = name<U>; };                                   \
    pointer allocate(size_t);                                                                      \
    void deallocate(pointer, size_t);                                                              \
  };
KERNLINT_ALLOCATOR(device_allocator) KERNLINT_ALLOCATOR(device_malloc_allocator)

#define KERNLINT_THRUST_VECTOR(name, Allocator, Pointer, ConstPointer)                             \
  template <class T, class A = Allocator<T>> struct name {                                         \
    using value_type = T;                                                                          \
    using allocator_type = A;                                                                      \
    using size_type = size_t;                                                                      \
    using difference_type = ptrdiff_t;                                                             \
    typedef Pointer pointer, iterator;                                                             \
    typedef ConstPointer const_pointer, const_iterator;                                            \
    using reference = T&;                                                                          \
    using const_reference = const T&;                                                              \
    name();                                                                                        \
    explicit name(const A&);                                                                       \
    explicit name(size_t);                                                                         \
    name(size_t, const T&);                                                                        \
    name(std::initializer_list<T>);                                                                \
    template <class Iterator, class = kernlint_model::ValueOf<Iterator>> name(Iterator, Iterator); \
    template <class Vector, class = typename Vector::allocator_type> name(const Vector&);          \
    ~name();                                                                                       \
    size_t size() const, capacity() const, max_size() const;                                       \
    bool empty() const;                                                                            \
    T &operator[](size_t), &front(), &back();                                                      \
    const T &operator[](size_t) const, &front() const, &back() const;                              \
    pointer data(), begin(), end(), erase(const_iterator), erase(const_iterator, const_iterator);  \
    const_pointer data() const, begin() const, end() const, cbegin() const, cend() const;          \
    std::reverse_iterator<iterator> rbegin(), rend();                                              \
    std::reverse_iterator<const_iterator> rbegin() const, rend() const, crbegin() const, crend() const; \
    void resize(size_t), resize(size_t, const T&), reserve(size_t), shrink_to_fit(), clear(),      \
        push_back(const T&), pop_back(), swap(name&);                                              \
    template <class... Source> void assign(Source...);                                             \
    template <class... Source> iterator insert(const_iterator, Source...);                         \
    template <class Vector> bool operator==(const Vector&) const;                                  \
    template <class Vector> bool operator!=(const Vector&) const;                                  \
    A get_allocator() const;                                                                       \
  };
KERNLINT_THRUST_VECTOR(device_vector, device_allocator, device_ptr<T>, device_ptr<const T>)
KERNLINT_THRUST_VECTOR(universal_vector, device_allocator, device_ptr<T>, device_ptr<const T>)
KERNLINT_THRUST_VECTOR(host_vector, std::allocator, std::add_pointer_t<T>, std::add_pointer_t<const T>)

KERNLINT_FANCY_ITERATORS
template <class System = use_default> KERNLINT_ITERATOR(discard_iterator, kernlint_model::Sink, kernlint_model::Sink, System);
discard_iterator<> make_discard_iterator(ptrdiff_t = 0);
template <class Function, class Base, class... Options>
struct transform_iterator
    : kernlint_model::Iterator<transform_iterator<Function, Base, Options...>,
                               std::decay_t<kernlint_model::ResultOf<Function, Base>>,
                               kernlint_model::ResultOf<Function, Base>> {
  template <class... Arguments> transform_iterator(Arguments...);
  Base base() const;
  Function functor() const;
};
KERNLINT_MAKER(transform_iterator, B, A)
template <class Function, class Base>
KERNLINT_ADAPTOR(transform_output_iterator, kernlint_model::Sink, kernlint_model::Sink, Function, Base);
KERNLINT_MAKER(transform_output_iterator, B, A)

template <class Tuple> struct zip_iterator;
template <class... Parts>
struct zip_iterator<tuple<Parts...>>
    : kernlint_model::Iterator<zip_iterator<tuple<Parts...>>, tuple<kernlint_model::ValueOf<Parts>...>,
                               tuple<kernlint_model::ReferenceOf<Parts>...>> {
  template <class... Arguments> zip_iterator(Arguments...);
  const tuple<Parts...>& get_iterator_tuple() const;
};
template <class... Parts> zip_iterator<tuple<Parts...>> make_zip_iterator(Parts...);
template <class... Parts> zip_iterator<tuple<Parts...>> make_zip_iterator(tuple<Parts...>);
template <class... Parts> zip_iterator(Parts...) -> zip_iterator<tuple<Parts...>>;
template <class... Parts> zip_iterator(tuple<Parts...>) -> zip_iterator<tuple<Parts...>>;

template <class Iterator> struct iterator_value { using type = kernlint_model::ValueOf<Iterator>; };
template <class Iterator> struct iterator_reference { using type = kernlint_model::ReferenceOf<Iterator>; };
template <class Iterator> struct iterator_difference { using type = ptrdiff_t; };
template <class Iterator> using iterator_value_t = kernlint_model::ValueOf<Iterator>;

} // namespace thrust
// clang-format on
