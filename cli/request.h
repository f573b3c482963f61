// From the options to what the driver is asked.
#pragma once

#include "cli/commands.h"

namespace kernlint::cli {

/// Standard input is read, and put among the `files`.
Result<driver::Request> make_request(const CommonOptions& common, const CheckOptions& options,
                                     OverlayFileSystem& files);
/// The absolute path for which standard input stands, or nothing if it is not read.
std::string stdin_path(const CommonOptions& common, const std::string& directory);
/// `name:line: reason`.
Failure failure_in(const std::string& name, const Failure& failure);

} // namespace kernlint::cli
