// The reasons why a grid that rounds down may still be right.
#pragma once

#include "analyzer/analyses/coverage/tilings.h"

namespace kernlint::analyses {

/// Whether the size may be a whole number of tiles after all, or another launch may write the rest.
bool is_remainder_handled(const KernelAnalysis& analysis, const TiledAccess& store,
                          const Tiling& tiling);

} // namespace kernlint::analyses
