// Which findings of a source file depend on a header that it includes.
//
// pre-commit passes only the files that changed. If that is a header of constants, the fault that
// the change causes lies in a source file, and is shown because a label points to the constant.
#pragma once

#include "analyzer/diagnostics/finding.h"

#include <set>
#include <span>

namespace kernlint::driver {

/// For each finding that has no place in a `checked` file, labels a definition in one that the code
/// around the finding uses, directly or through other definitions. `files` are one translation
/// unit.
void label_checked_definitions(std::vector<Finding>& findings,
                               std::span<const SourceFile* const> files,
                               const std::set<std::string>& checked);

} // namespace kernlint::driver
