#pragma once

#include "rules/common/vocabulary.h"

namespace kernlint::rules {

inline constexpr Vocabulary numba_words{};

} // namespace kernlint::rules
