// Parsing a file again with a macro that its project's build files may define.
#pragma once

#include "analyzer/driver/cpp/jobs.h"

namespace kernlint::driver {

std::vector<Coverage> coverages_of(std::span<const Job> jobs);
/// A job for each such macro that hides a kernel, or that switches on the framework of a file which
/// is only partly understood, as `WITH_CUDA` does.
std::vector<Job> variants_of(std::span<const Job> jobs, CppPlanner& planner,
                             const std::set<std::string>& checked);
/// Takes in the variants that were understood better than their files without the macro.
void adopt_variants(std::vector<Job> variants, std::vector<Job>& jobs);

} // namespace kernlint::driver
