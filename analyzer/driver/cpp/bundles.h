// Reading the headers of a large library together.
//
// A header that no source file includes is parsed by itself. In a library such as CUTLASS, hundreds
// of them each include most of the others. So they are first read in bundles, one after the other
// as a user's file might include them. One header can change what the next means, so a bundle
// counts only if it shows nothing wrong. Otherwise its headers are read one by one after all.
#pragma once

#include "analyzer/driver/cpp/jobs.h"

namespace kernlint::driver {

/// One job for each bundle that some of `round` make. No job is in a bundle twice.
std::vector<Job> make_bundles(std::span<Job* const> round, CppPlanner& planner);

/// Whether a finished bundle stands for its headers: it has no finding, and needs no variant.
bool is_clean(const Job& bundle, CppPlanner& planner, const std::set<std::string>& checked);

} // namespace kernlint::driver
