// Launching a kernel on the host, with inputs from the command line.
#pragma once

#include <kernlint/teams.h>
#include <kernlint/whole_arrays.h>

// The arrays of a kernel that was translated from Python.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `T` is a type
#define KERNLINT_SHARED(T, name, count) static auto& name = kernlint::shared_variable<T[count]>("")
#define KERNLINT_LOCAL(T, name, count) T name[count]

namespace kernlint {

inline void* memory_of(const Buffer& buffer) { return buffer.data; }

template <class Kernel, class... Arguments>
void launch(Kernel kernel, const Arguments&... arguments) {
  Grid grid{{}, {}, scalar_input<int>("--warp"), scalar_input<bool>("--lockstep")};
  for (const int axis : {0, 1, 2}) {
    grid.blocks[axis] = integer_input(("--grid" + std::to_string(axis)).c_str());
    grid.threads[axis] = integer_input(("--block" + std::to_string(axis)).c_str());
  }
  // Callers often leave it to the launch to fail where there is nothing to do.
  if (*std::min_element(grid.blocks, grid.blocks + 3) < 1 ||
      *std::min_element(grid.threads, grid.threads + 3) < 1)
    return;
  constexpr Index max_threads = 1024;
  if (grid.threads[0] * grid.threads[1] * grid.threads[2] > max_threads)
    stop_at_refusal({}, "its blocks would have more than 1024 threads");
  const auto body = [&] { kernel(arguments...); };
  Dispatch({}).run_grid(Task(body), grid);
}

} // namespace kernlint

#include <kernlint/arguments.h>
