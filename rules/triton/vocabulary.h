#pragma once

#include "rules/common/witness.h"

namespace kernlint::rules {

inline constexpr Vocabulary triton_words{"program"};

/// A kernel is also checked with no launch. This drops a finding of that check if any file of the
/// project launches the kernel.
inline void prefer_launches(const ir::Kernel& kernel, Finding& finding) {
  if (!kernel.launch)
    finding.unless.push_back(
        ProjectFact::at(ProjectFact::Kind::LaunchedWithAxis, kernel.definition));
}

} // namespace kernlint::rules
