// One kernel is seen from many files and calls. This makes one report of them all.
#pragma once

#include "analyzer/driver/report/outcome.h"

#include <set>

namespace kernlint::driver {

/// Adds to `report` what concerns its files, each thing once, sorted. It takes the kernels away.
void merge(std::vector<Outcome>& outcomes, Report& report);

} // namespace kernlint::driver
