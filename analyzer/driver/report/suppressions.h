// The comments `kernlint: ignore[...]` and `kernlint: ignore-file[...]`.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/diagnostics/suppression.h"

namespace kernlint::driver {

/// A file without this text has none.
inline constexpr std::string_view suppression_mark = "kernlint:";

std::vector<Suppression> find_suppressions(const SourceFile& file);
/// Whether the finding starts in its scope, or ends on the line that the comment ends.
bool suppresses(const Suppression& suppression, const Finding& finding);

} // namespace kernlint::driver
