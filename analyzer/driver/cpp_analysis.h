// Checking the C++ files: source files first, then each header that none of them included.
#pragma once

#include "analyzer/driver/outcome.h"

namespace kernlint::driver {

/// `checked` are all the checked files, of any language. `failures` gets what concerns none of
/// them.
std::vector<Outcome> analyze_cpp(python::Project& project, const std::set<std::string>& checked,
                                 std::vector<ir::Demand> demands, const Request& request,
                                 std::vector<Skipped>& failures);

} // namespace kernlint::driver
