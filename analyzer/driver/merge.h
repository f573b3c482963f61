// One kernel is seen from many files and calls. This makes one report of them all.
#pragma once

#include "analyzer/driver/outcome.h"

#include <set>

namespace kernlint::driver {

/// Adds to `report` what concerns the `checked` files, each thing once, sorted.
void merge(std::vector<Outcome> outcomes, const std::set<std::string>& checked, Report& report);

} // namespace kernlint::driver
