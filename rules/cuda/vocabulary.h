#pragma once

#include "rules/common/vocabulary.h"

namespace kernlint::rules {

inline constexpr Vocabulary cuda_words{.subscripts = Vocabulary::Subscripts::Nested};

} // namespace kernlint::rules
