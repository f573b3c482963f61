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

/// A kernel is also checked with no launch. That stands in only if no file of the project has one.
inline void prefer_launches(const ir::Kernel& kernel, Finding& finding) {
  if (!kernel.launch)
    finding.unless.push_back(
        ProjectFact::at(ProjectFact::Kind::LaunchedWithAxis, kernel.definition));
}

/// The `Finding::topic` of a rule that reports each kernel once.
inline std::string topic_of(const ir::Kernel& kernel) {
  return concat(kernel.definition.file->path(), ':', kernel.definition.begin);
}

} // namespace kernlint::rules
