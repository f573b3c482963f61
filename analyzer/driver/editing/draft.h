// Which functions a draft evaluates: those that were edited, and as many of those that use them as
// a small budget allows.
#pragma once

#include "analyzer/driver/editing/rebase.h"

namespace kernlint::driver {

/// The earlier runs of roots that still hold, with their places in `tree`. Any other function is
/// evaluated.
std::vector<ir::RootRun> reusable_runs(const Edited& earlier, const python::ast::Module& tree,
                                       Rebase& rebase);

} // namespace kernlint::driver
