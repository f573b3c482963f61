// Global flags that nothing in the translation unit changes, such as `bool verbose = false;`.
#pragma once

#include "analyzer/cpp/evaluator/context.h"

namespace kernlint::cpp {

/// The value of `condition`, if the initial values of such flags decide it.
std::optional<bool> value_by_steady_flag(Context& cx, const Node& condition);

} // namespace kernlint::cpp
