#pragma once

#include "rules/common/vocabulary.h"

namespace kernlint::rules {

inline constexpr Vocabulary pykokkos_words{"team"};

} // namespace kernlint::rules
