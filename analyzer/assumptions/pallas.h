// The assumptions of Pallas.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr std::array<const Assumption*, 0> of_pallas{};

} // namespace kernlint::assumptions
