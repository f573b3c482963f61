// The assumptions of Numba.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr std::array<const Assumption*, 0> of_numba{};

} // namespace kernlint::assumptions
