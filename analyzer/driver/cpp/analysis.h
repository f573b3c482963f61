// Checking the C++ files: source files first, then each header that none of them included.
#pragma once

#include "analyzer/driver/python/survey.h"
#include "analyzer/driver/workspace.h"

namespace kernlint::driver {

struct CppResults {
  std::vector<Outcome> outcomes;
  /// Files with an extension of no language, which a checked file includes. They are checked too.
  std::set<std::string> included;
};

/// Of the checked C++ files, and of the C++ that Python holds or calls.
CppResults analyze_cpp(const Workspace& workspace, const Survey& surveyed,
                       std::vector<ir::Demand> demands);

} // namespace kernlint::driver
