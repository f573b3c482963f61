// `check --watch`.
#pragma once

#include "cli/commands.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::cli {

/// Calls `check` with the disk, and again each time that something changes which it has looked at.
/// `check` gives a failure for a wrong call. This returns only if the first one does.
Status watch(llvm::function_ref<Result<Status>(const FileSystem&)> check);

} // namespace kernlint::cli
