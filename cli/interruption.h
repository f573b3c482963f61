#pragma once

#include "analyzer/support/cancellation.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::cli {

/// Ctrl-C or SIGTERM during `work` cancels it, so that it stops its workers and removes its
/// temporary files, and then ends the program. A second signal ends it at once.
void interruptibly(Cancellation& cancellation, llvm::function_ref<void()> work);

} // namespace kernlint::cli
