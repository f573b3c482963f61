// Running a kernel in both orders, and comparing what it leaves.
#pragma once

#include <kernlint/inputs.h>

namespace kernlint {

/// Copies it. The array inputs are outputs without this.
void add_output(const Buffer& output);

template <class T>
void add_scalar_output(const char* name, T value) {
  add_output({name, element_of<T>(), {}, &value});
}

/// Calls `run` for each order of the iterations, and ends the harness.
[[noreturn]] void run_in_both_orders(void (*run)());

} // namespace kernlint
