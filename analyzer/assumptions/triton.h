// The assumptions of Triton.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr std::array<const Assumption*, 0> of_triton{};

} // namespace kernlint::assumptions
