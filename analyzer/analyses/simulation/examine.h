// The search for races, overruns and divergent barriers in one kernel.
#pragma once

#include "analyzer/ir/kernel.h"

#include <any>

namespace kernlint::analyses {

/// The facts of `faults.h` that the kernel has a witness for.
std::vector<std::any> find_faults(const ir::Kernel& kernel, SizeTable& sizes);

/// Whether `find_faults` searches the kernel, and does not know the index of one of its accesses.
bool has_unknown_index(const ir::Kernel& kernel, SizeTable& sizes);

} // namespace kernlint::analyses
