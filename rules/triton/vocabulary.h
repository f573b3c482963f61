#pragma once

#include "rules/common/vocabulary.h"
#include "rules/rule.h"

namespace kernlint::rules {

inline constexpr Vocabulary triton_words{"program"};

/// Adds the launch, and the autotuner's config, for which a finding holds.
inline void label_launch(const ir::Kernel& kernel, Finding& finding) {
  if (kernel.launch)
    finding.labels.insert(finding.labels.end(), {{kernel.launch->span, "launched here"},
                                                 {kernel.tiles->config, "with this config"}});
}

} // namespace kernlint::rules
