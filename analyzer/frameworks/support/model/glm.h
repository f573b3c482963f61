// The vectors, matrices and quaternions of glm, the usual mathematics of graphics kernels.
#pragma once

// clang-format off
#define GLM_VERSION 1000
#define GLM_FUNC_QUALIFIER __host__ __device__ inline
#define GLM_FUNC_DECL __host__ __device__

namespace glm {

using length_t = int;
enum qualifier { packed_highp, highp = packed_highp, defaultp = highp };
template <length_t N, class T, qualifier Q = defaultp> struct vec;
template <length_t Columns, length_t Rows, class T, qualifier Q = defaultp> struct mat;
template <class T, qualifier Q = defaultp> struct qua;

#define KERNLINT_GLM_MEMBERS(Self, Item, count)                                                    \
  using value_type = T;                                                                            \
  using length_type = length_t;                                                                    \
  Self() = default;                                                                                \
  template <class First> constexpr explicit Self(const First&) {}                                  \
  template <class A, class B, class... Rest> constexpr Self(const A&, const B&, const Rest&...) {} \
  static constexpr length_t length() { return count; }                                             \
  Item& operator[](length_t);                                                                      \
  const Item& operator[](length_t) const;                                                          \
  Self operator-() const, operator+() const;                                                       \
  bool operator==(const Self&) const, operator!=(const Self&) const;                               \
  template <class U> Self& operator+=(const U&);                                                   \
  template <class U> Self& operator-=(const U&);                                                   \
  template <class U> Self& operator*=(const U&);                                                   \
  template <class U> Self& operator/=(const U&);
#define KERNLINT_GLM_VECTOR(N, ...)                                                                \
  template <class T, qualifier Q> struct vec<N, T, Q> {                                            \
    KERNLINT_GLM_MEMBERS(vec, T, N)                                                                \
    template <length_t M, class U> constexpr vec(const vec<M, U, Q>&) {}                           \
    __VA_ARGS__                                                                                    \
  };
#define KERNLINT_GLM_PART(a, b) union { T a = T(); T b; };
KERNLINT_GLM_VECTOR(2, KERNLINT_GLM_PART(x, r) KERNLINT_GLM_PART(y, g))
KERNLINT_GLM_VECTOR(3, KERNLINT_GLM_PART(x, r) KERNLINT_GLM_PART(y, g) KERNLINT_GLM_PART(z, b))
KERNLINT_GLM_VECTOR(4, KERNLINT_GLM_PART(x, r) KERNLINT_GLM_PART(y, g) KERNLINT_GLM_PART(z, b) KERNLINT_GLM_PART(w, a))
template <length_t Columns, length_t Rows, class T, qualifier Q> struct mat {
  using col_type = vec<Rows, T, Q>;
  using row_type = vec<Columns, T, Q>;
  KERNLINT_GLM_MEMBERS(mat, col_type, Columns)
  template <length_t C, length_t R, class U> constexpr mat(const mat<C, R, U, Q>&) {}
  col_type columns[Columns]{};
};
template <class T, qualifier Q> struct qua {
  KERNLINT_GLM_MEMBERS(qua, T, 4)
  T x{}, y{}, z{}, w{};
};

template <class T> using Scalar = std::enable_if_t<std::is_arithmetic_v<T>>;
#define KERNLINT_GLM_OPERATOR(op, Head, Self)                                                      \
  template <Head, class S, class = Scalar<S>> Self operator op(const Self&, S);                    \
  template <Head, class S, class = Scalar<S>> Self operator op(S, const Self&);
#define KERNLINT_GLM_LIST(...) __VA_ARGS__
#define KERNLINT_GLM_VEC KERNLINT_GLM_LIST(length_t N, class T)
#define KERNLINT_GLM_MAT KERNLINT_GLM_LIST(length_t C, length_t R, class T)
#define KERNLINT_GLM_ARITHMETIC(op)                                                                \
  KERNLINT_GLM_OPERATOR(op, KERNLINT_GLM_VEC, KERNLINT_GLM_LIST(vec<N, T>))                        \
  KERNLINT_GLM_OPERATOR(op, KERNLINT_GLM_MAT, KERNLINT_GLM_LIST(mat<C, R, T>))                     \
  KERNLINT_GLM_OPERATOR(op, class T, qua<T>)                                                       \
  template <KERNLINT_GLM_VEC> vec<N, T> operator op(const vec<N, T>&, const vec<N, T>&);           \
  template <class T> qua<T> operator op(const qua<T>&, const qua<T>&);
KERNLINT_GLM_ARITHMETIC(+) KERNLINT_GLM_ARITHMETIC(-) KERNLINT_GLM_ARITHMETIC(*) KERNLINT_GLM_ARITHMETIC(/)
template <KERNLINT_GLM_MAT> mat<C, R, T> operator+(const mat<C, R, T>&, const mat<C, R, T>&);
template <KERNLINT_GLM_MAT> mat<C, R, T> operator-(const mat<C, R, T>&, const mat<C, R, T>&);
template <KERNLINT_GLM_MAT, length_t K> mat<K, R, T> operator*(const mat<C, R, T>&, const mat<K, C, T>&);
template <KERNLINT_GLM_MAT> vec<R, T> operator*(const mat<C, R, T>&, const typename mat<C, R, T>::row_type&);
template <KERNLINT_GLM_MAT> vec<C, T> operator*(const typename mat<C, R, T>::col_type&, const mat<C, R, T>&);
template <KERNLINT_GLM_VEC> vec<N, T> operator*(const qua<T>&, const vec<N, T>&);

#define KERNLINT_GLM_NAMES(prefix, T)                                                              \
  using prefix##vec2 = vec<2, T>; using prefix##vec3 = vec<3, T>; using prefix##vec4 = vec<4, T>;  \
  using prefix##mat2 = mat<2, 2, T>; using prefix##mat3 = mat<3, 3, T>; using prefix##mat4 = mat<4, 4, T>; \
  using prefix##mat2x2 = mat<2, 2, T>; using prefix##mat2x3 = mat<2, 3, T>; using prefix##mat2x4 = mat<2, 4, T>; \
  using prefix##mat3x2 = mat<3, 2, T>; using prefix##mat3x3 = mat<3, 3, T>; using prefix##mat3x4 = mat<3, 4, T>; \
  using prefix##mat4x2 = mat<4, 2, T>; using prefix##mat4x3 = mat<4, 3, T>; using prefix##mat4x4 = mat<4, 4, T>; \
  using prefix##quat = qua<T>;
KERNLINT_GLM_NAMES(, float) KERNLINT_GLM_NAMES(f, float) KERNLINT_GLM_NAMES(d, double)
KERNLINT_GLM_NAMES(i, int) KERNLINT_GLM_NAMES(u, unsigned) KERNLINT_GLM_NAMES(b, bool)

// These give what their first argument is, and the next ones one of its numbers.
#define KERNLINT_GLM_SAME(name) template <class T, class... Rest> T name(const T&, const Rest&...);
KERNLINT_GLM_SAME(abs) KERNLINT_GLM_SAME(acos) KERNLINT_GLM_SAME(asin) KERNLINT_GLM_SAME(atan)
KERNLINT_GLM_SAME(ceil) KERNLINT_GLM_SAME(clamp) KERNLINT_GLM_SAME(conjugate) KERNLINT_GLM_SAME(cos)
KERNLINT_GLM_SAME(cross) KERNLINT_GLM_SAME(exp) KERNLINT_GLM_SAME(floor) KERNLINT_GLM_SAME(fract)
KERNLINT_GLM_SAME(inverse) KERNLINT_GLM_SAME(inversesqrt) KERNLINT_GLM_SAME(log) KERNLINT_GLM_SAME(max)
KERNLINT_GLM_SAME(min) KERNLINT_GLM_SAME(mix) KERNLINT_GLM_SAME(mod) KERNLINT_GLM_SAME(normalize)
KERNLINT_GLM_SAME(pow) KERNLINT_GLM_SAME(reflect) KERNLINT_GLM_SAME(round) KERNLINT_GLM_SAME(sign)
KERNLINT_GLM_SAME(sin) KERNLINT_GLM_SAME(slerp) KERNLINT_GLM_SAME(sqrt) KERNLINT_GLM_SAME(tan)
#define KERNLINT_GLM_NUMBER(name) template <class T, class... Rest> typename T::value_type name(const T&, const Rest&...);
KERNLINT_GLM_NUMBER(dot) KERNLINT_GLM_NUMBER(length) KERNLINT_GLM_NUMBER(length2)
KERNLINT_GLM_NUMBER(distance) KERNLINT_GLM_NUMBER(determinant)
template <KERNLINT_GLM_MAT> mat<R, C, T> transpose(const mat<C, R, T>&);
template <KERNLINT_GLM_MAT> mat<C, R, T> outerProduct(const vec<R, T>&, const vec<C, T>&);
template <class T> mat<3, 3, T> mat3_cast(const qua<T>&);
template <length_t N, class T> qua<T> quat_cast(const mat<N, N, T>&);
template <KERNLINT_GLM_VEC> vec<N, T> rotate(const qua<T>&, const vec<N, T>&);
template <class T> constexpr T pi() { return T(3.14159265358979323846); }
template <class T> typename T::value_type* value_ptr(T&);
template <class T> const typename T::value_type* value_ptr(const T&);
#define KERNLINT_GLM_LOAD(name, ...) template <class T> __VA_ARGS__ make_##name(const T*);
KERNLINT_GLM_LOAD(vec2, vec<2, T>) KERNLINT_GLM_LOAD(vec3, vec<3, T>) KERNLINT_GLM_LOAD(vec4, vec<4, T>)
KERNLINT_GLM_LOAD(mat2, mat<2, 2, T>) KERNLINT_GLM_LOAD(mat3, mat<3, 3, T>) KERNLINT_GLM_LOAD(mat4, mat<4, 4, T>)
KERNLINT_GLM_LOAD(quat, qua<T>)

} // namespace glm
// clang-format on
