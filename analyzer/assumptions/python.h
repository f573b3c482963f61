// The assumptions of the Python evaluator.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr std::array<const Assumption*, 0> of_python{};

} // namespace kernlint::assumptions
