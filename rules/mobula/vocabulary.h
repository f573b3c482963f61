#pragma once

#include "rules/common/vocabulary.h"

namespace kernlint::rules {

inline constexpr Vocabulary mobula_words{.subscripts = Vocabulary::Subscripts::Nested,
                                         .has_block_size = false};

} // namespace kernlint::rules
