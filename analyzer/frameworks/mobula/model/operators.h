// What MobulaOP 2.51 declares before it compiles an operator for the CPU.
#pragma once

// clang-format off
#define MOBULA_KERNEL __attribute__((annotate("kernel"), annotate("mobula"))) void
#define MOBULA_FUNC
#define MOBULA_DEVICE
#define UNUSED(...) ::mobula::model::ignore(__VA_ARGS__)
#define KERNEL_RUN(kernel) (kernel)
#define LOG(severity) std::cerr
#define CHECK(condition) if (!(condition)) std::cerr
#define CHECK_EQ(a, b) CHECK((a) == (b))
#define CHECK_NE(a, b) CHECK((a) != (b))
#define CHECK_LT(a, b) CHECK((a) < (b))
#define CHECK_LE(a, b) CHECK((a) <= (b))
#define CHECK_GT(a, b) CHECK((a) > (b))
#define CHECK_GE(a, b) CHECK((a) >= (b))

namespace mobula {

namespace model {
template <class... Values> void ignore(const Values&...);
} // namespace model

using std::abs, std::max, std::min;
typedef char byte;
typedef unsigned char ubyte;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
typedef long long longlong;
typedef unsigned long long ulonglong;
typedef long double longdouble;
typedef wchar_t wchar;
typedef char* char_p;
typedef wchar_t* wchar_p;
typedef void* void_p;

template <class Body> void parfor(size_t, Body body) { body(int()); }
float atomic_add(float value, float* address);
int get_num_threads(), get_thread_num(), get_middle_loop_offset(int, int, int);
void __syncthreads();
template <class Index> void get_parfor_range(size_t, int, int, Index*, Index*);

template <class T> struct CArray {
  size_t size;
  T* data;
  T& operator[](int) const;
};
template <class T> T* new_array(size_t);
template <class T> void del_array(T*);
template <class T> T* MemcpyHostToDev(T*, const T*, size_t);
template <class T> T* MemcpyDevToHost(T*, const T*, size_t);
template <class T> T* MemcpyDevToDev(T*, const T*, size_t);

template <class F, class T> void mobula_map(F, const T*, int, int = 1, T* = nullptr);
template <class F, class T> void mobula_reduce(F, const T*, int, int = 1, T* = nullptr);
template <class T> void Reduce(int, const T*, T*, void (*)(T&, const T&), T);
template <class T>
void Reduce(int, const T*, T*, void (*)(T&, const T&, T&), void (*)(T&, T&, const T&, const T&), T);
template <class T> T ADD_FUNC(const T&, const T&);
template <class T> T MAX_FUNC(const T&, const T&);
template <class T> void max_func(T&, const T&);
template <class T> void add_func(T&, const T&);
template <class T> void add_residual_reduce_func(T&, const T&, T&);
template <class T> void add_residual_merge_func(T&, T&, const T&, const T&);

} // namespace mobula
// clang-format on

using namespace mobula;
