// What MobulaOP gives an operator on a CPU, with `parfor` on Kokkos. The kernel runs once, as its
// only thread, and the iterations of each `parfor` are watched.
#pragma once

#include <array>
#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <kernlint/kokkos.h>
#include <kernlint/outputs.h>
#include <map>
#include <memory>
#include <sstream>
#include <vector>

namespace kernlint {

/// Takes the message of a check that failed.
struct Complaint {
  Place place;
  template <class T>
  const Complaint& operator<<(const T&) const {
    return *this;
  }
  ~Complaint() { refuse(place, "a `CHECK` fails"); }
};

template <class... Values>
void ignore(const Values&...) {}

template <class T>
T* operand(const char* name) {
  return static_cast<T*>(array_input(name, element_of<T>()).data);
}

/// The locals of the running operator lie below this.
inline const char* operator_frame = nullptr;

template <class Call>
void run_operator(Call call) {
  operator_frame = static_cast<const char*>(__builtin_frame_address(0));
  watch_bounds();
  call();
}

} // namespace kernlint

#define MOBULA_KERNEL void
#define MOBULA_FUNC
#define MOBULA_DEVICE
#define UNUSED(...) ::kernlint::ignore(__VA_ARGS__)
#define KERNEL_RUN(kernel) (kernel)
#define LOG(severity) std::cerr
#define CHECK(condition)                                                                           \
  if (!(condition))                                                                                \
    ::kernlint::Complaint { KERNLINT_HERE }
#define CHECK_EQ(a, b) CHECK((a) == (b))
#define CHECK_NE(a, b) CHECK((a) != (b))
#define CHECK_LT(a, b) CHECK((a) < (b))
#define CHECK_LE(a, b) CHECK((a) <= (b))
#define CHECK_GT(a, b) CHECK((a) > (b))
#define CHECK_GE(a, b) CHECK((a) >= (b))

namespace mobula {

using std::abs, std::max, std::min;
using byte = char;
using ubyte = unsigned char;
using longlong = long long;
using ulonglong = unsigned long long;

template <class Body>
void parfor(std::size_t count, Body body, kernlint::Place site = kernlint::here()) {
  // Each of MobulaOP's threads has the kernel's locals to itself.
  constexpr std::size_t stack_bytes = std::size_t{256} << 10U;
  kernlint::share(kernlint::operator_frame - stack_bytes, stack_bytes);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, count), [&](int i) { body(i); },
      site);
}

inline float atomic_add(float value, float* address) {
  const auto add = [&](float old) { return old + value; };
  return add(kernlint::atomically(*address, add, kernlint::Touch::AtomicAdd));
}

inline int get_num_threads() { return 1; }
inline int get_thread_num() { return 0; }
inline void __syncthreads() {}
inline void get_parfor_range(int count, int, int, int* start, int* stop) {
  *start = 0;
  *stop = count;
}

/// Of the element `[outer][0][inner]`, where `flat` counts over the outer and the inner axis.
inline int get_middle_loop_offset(int flat, int middle, int inner) {
  return flat + (flat / inner * inner * (middle - 1));
}

template <class T>
T* new_array(std::size_t count) {
  return new T[count];
}
template <class T>
void del_array(T* data) {
  delete[] data;
}

template <class T>
T ADD_FUNC(const T& left, const T& right) {
  return left + right;
}
template <class T>
T MAX_FUNC(const T& left, const T& right) {
  return std::max(right, left);
}

template <class T>
void add_func(T& total, const T& next) {
  total += next;
}
template <class T>
void max_func(T& total, const T& next) {
  total = std::max(total, next);
}
// These leave out the correction for rounding.
template <class T>
void add_residual_reduce_func(T& total, const T& next, T&) {
  total += next;
}
template <class T>
void add_residual_merge_func(T& total, T&, const T& next, const T&) {
  total += next;
}

template <class T>
void Reduce(int count, const T* data, T* out, void (*step)(T&, const T&), T total) {
  for (int k = 0; k < count; ++k)
    step(total, data[k]);
  *out = total;
}
template <class T>
void Reduce(int count, const T* data, T* out, void (*step)(T&, const T&, T&),
            void (*)(T&, T&, const T&, const T&), T total) {
  T residual = 0;
  for (int k = 0; k < count; ++k)
    step(total, data[k], residual);
  *out = total;
}

template <class Function, class T>
void mobula_map(Function function, const T* data, int count, int stride = 1, T* out = nullptr) {
  for (kernlint::Index k = 0; k < count; ++k)
    (out ? out : const_cast<T*>(data))[k * stride] = function(data[k * stride]);
}

template <class Function, class T>
void mobula_reduce(Function function, const T* data, int count, int stride = 1, T* out = nullptr) {
  T total = *data;
  for (kernlint::Index k = 1; k < count; ++k)
    total = function(total, data[k * stride]);
  *(out ? out : const_cast<T*>(data)) = total;
}

} // namespace mobula

using namespace mobula;
