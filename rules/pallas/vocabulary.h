#pragma once

#include "rules/common/vocabulary.h"

namespace kernlint::rules {

inline constexpr Vocabulary pallas_words{"grid step"};

} // namespace kernlint::rules
