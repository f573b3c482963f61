#pragma once

#include "analyzer/driver/python/survey.h"
#include "analyzer/driver/workspace.h"

namespace kernlint::driver {

/// Evaluates the roots that the focus needs.
std::vector<Outcome> analyze_python(const Workspace& workspace, const Survey& surveyed);

} // namespace kernlint::driver
