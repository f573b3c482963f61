// The assumptions of PyKokkos.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr std::array<const Assumption*, 0> of_pykokkos{};

} // namespace kernlint::assumptions
