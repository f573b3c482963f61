// Launching a kernel on a GPU, with inputs from the command line.
#pragma once

#include <cuda_runtime.h>
#include <kernlint/regions.h>
#include <kernlint/whole_arrays.h>
#include <map>

// The arrays of a kernel that was translated from Python.
#define KERNLINT_SHARED(T, name, count) __shared__ T name[count]
#define KERNLINT_LOCAL(T, name, count) T name[count]

namespace kernlint {

/// Only the host's scheduler needs these.
enum class Touch : std::uint8_t { AtomicAdd, AtomicUpdate };
__device__ inline void note_return() {}

/// The usual exit status of a skipped test. CTest goes by the event `no_device` in the output.
constexpr int no_device = 77;

inline void expect_success(cudaError_t error) {
  if (error != cudaSuccess)
    give_up(cudaGetErrorString(error));
}

inline void require_device() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaSuccess && count > 0)
    return;
  Event("no_device").text("text", cudaGetErrorString(error)).send();
  finish(no_device);
}

/// Tells where it lies, since compute-sanitizer gives addresses.
inline void* memory_of(const Buffer& buffer) {
  static std::map<const Buffer*, void*> copies;
  void*& copy = copies[&buffer];
  if (copy)
    return copy;
  expect_success(cudaMalloc(&copy, std::max<std::size_t>(buffer.bytes(), 1)));
  expect_success(cudaMemcpy(copy, buffer.data, buffer.bytes(), cudaMemcpyHostToDevice));
  const auto bytes = static_cast<Index>(region_near(buffer.data)->element_bytes);
  Event("allocation")
      .text("array", buffer.name)
      .number("address", reinterpret_cast<Index>(copy))
      .number("bytes", bytes)
      .number("extent", static_cast<Index>(buffer.bytes()) / bytes)
      .send();
  return copy;
}

inline dim3 dimensions(const std::string& name) {
  const auto along = [&](const char* axis) {
    return scalar_input<unsigned>(("--" + name + axis).c_str());
  };
  return {along("0"), along("1"), along("2")};
}

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), Arguments... arguments) {
  const dim3 grid = dimensions("grid");
  if (grid.x > 0 && grid.y > 0 && grid.z > 0)
    kernel<<<grid, dimensions("block"), scalar_input<std::size_t>("--shared")>>>(arguments...);
  if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess)
    stop_at_refusal({}, cudaGetErrorString(error));
  if (const cudaError_t error = cudaDeviceSynchronize(); error != cudaSuccess)
    Event("crash").text("text", cudaGetErrorString(error)).stop();
  Event("dispatch").number("iterations", Index{grid.x} * grid.y * grid.z).send();
}

/// Gives the old value. CUDA has atomics for only some types, so all go through `atomicCAS`.
template <class T, class Function>
__device__ T atomically(T& element, Function update, Touch /*touch*/) {
  static_assert(sizeof(T) >= 4, "atomics need elements of 32 or 64 bits");
  using Word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
  Word* const word = reinterpret_cast<Word*>(&element);
  for (Word seen = atomicCAS(word, 0, 0);;) {
    T old;
    memcpy(&old, &seen, sizeof old);
    const T updated = static_cast<T>(update(old));
    Word wanted;
    memcpy(&wanted, &updated, sizeof wanted);
    const Word found = atomicCAS(word, seen, wanted);
    if (found == seen)
      return old;
    seen = found;
  }
}

} // namespace kernlint

#include <kernlint/arguments.h>
