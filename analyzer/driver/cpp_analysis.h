// Checking the C++ files: source files first, then each header that none of them included.
#pragma once

#include "analyzer/driver/workspace.h"

namespace kernlint::driver {

std::vector<Outcome> analyze_cpp(const Workspace& workspace, std::vector<ir::Demand> demands);

} // namespace kernlint::driver
