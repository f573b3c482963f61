// What the host code around a launch may know of its inputs, beyond the bounds on its path.
#pragma once

#include "analyzer/cpp/evaluator/context.h"

namespace kernlint::cpp {

/// The constants that the functions on the stack compare with, and the items of their lists.
std::vector<std::int64_t> tested_constants(Context& cx);
/// Whether the unit calls the function at which evaluation began. A unit with `main` is taken to
/// call all its other functions.
bool is_root_called(Context& cx);

} // namespace kernlint::cpp
