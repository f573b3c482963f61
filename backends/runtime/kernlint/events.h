// How a harness tells what it saw: one JSON object to a line, in the file that KERNLINT_LOG names,
// or else on standard error. Its exit status is 1 after a fault.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>

#ifdef __CUDACC__
#define KERNLINT_FUNCTION __host__ __device__ inline
#else
#define KERNLINT_FUNCTION inline
#endif
#define KERNLINT_HERE (::kernlint::Place{__FILE__, __LINE__})

namespace kernlint {

using Index = std::int64_t;

struct Place {
  const char* file = "";
  int line = 0;
};

/// As a default argument, the place of the call.
inline Place here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  return {file, line};
}

class Event {
public:
  explicit Event(const char* kind);
  Event& text(const char* key, const std::string& value);
  Event& number(const char* key, Index value);
  Event& place(const std::string& key, Place value);
  void send();
  /// Sends it with the dispatch and the iteration that are running, and fails the run.
  void send_as_fault();
  [[noreturn]] void stop();

private:
  std::string line_;
};

/// Adds to a fault, and is called before the harness ends. Each may be null.
extern void (*describe_moment)(Event&);
extern void (*before_exit)();
[[noreturn]] void finish(int status = 0);
/// For the end of the user's own `main`.
void finish_if_faulty();

[[noreturn]] void stop_at_overrun(Place place, const char* array, int axis, Index index,
                                  Index extent);
/// The code itself rejects its inputs, as an `assert` does. That is no fault.
[[noreturn]] void stop_at_refusal(Place place, const char* reason);
/// The harness was called wrongly, or cannot go on.
[[noreturn]] void give_up(const std::string& reason);

KERNLINT_FUNCTION void overrun(Place place, const char* array, int axis, Index index,
                               Index extent) {
#ifdef __CUDA_ARCH__
  printf("kernlint: %s:%d: `%s` axis %d index %lld extent %lld\n", place.file, place.line, array,
         axis, static_cast<long long>(index), static_cast<long long>(extent));
  __trap();
#else
  stop_at_overrun(place, array, axis, index, extent);
#endif
}

KERNLINT_FUNCTION void refuse(Place place, const char* reason) {
#ifdef __CUDA_ARCH__
  printf("kernlint: %s:%d: refused: %s\n", place.file, place.line, reason);
  __trap();
#else
  stop_at_refusal(place, reason);
#endif
}

} // namespace kernlint
