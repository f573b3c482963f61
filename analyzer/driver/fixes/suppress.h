#pragma once

#include "analyzer/diagnostics/finding.h"

namespace kernlint::driver {

/// An edit that adds a comment which suppresses the finding, and changes no code.
std::optional<Edit> suppression_for(const Finding& finding, std::string_view reason = {});

} // namespace kernlint::driver
