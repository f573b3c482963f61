// Where a report goes: to standard output, or to the file of `-o`.
#pragma once

#include "cli/commands.h"

#include <llvm/Support/raw_ostream.h>

namespace kernlint::cli {

/// Refuses to write a report or a baseline over source code, or over a file that the run has read.
/// `name` is as the user gave it, and may be empty.
std::optional<Failure> check_output_file(const std::string& name, const driver::Request& request,
                                         const driver::Report& report);

/// Calls `write` with the stream for the report. An old report stays if the new one cannot be
/// written whole.
Status write_report(const CommonOptions& common,
                    llvm::function_ref<void(llvm::raw_ostream&)> write);

} // namespace kernlint::cli
