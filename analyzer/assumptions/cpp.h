// The assumptions of the C++ evaluator, CUDA and Kokkos.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr std::array<const Assumption*, 0> of_cpp{};

} // namespace kernlint::assumptions
