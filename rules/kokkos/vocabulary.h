#pragma once

#include "rules/common/vocabulary.h"

namespace kernlint::rules {

inline constexpr Vocabulary kokkos_words{"team", Vocabulary::Subscripts::Call};

} // namespace kernlint::rules
