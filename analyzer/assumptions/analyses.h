// The assumptions of the analyses that all frameworks share.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr std::array<const Assumption*, 0> of_analyses{};

} // namespace kernlint::assumptions
