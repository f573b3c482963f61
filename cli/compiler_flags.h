// The words after `--`: compiler flags, and the paths that pre-commit or `xargs` append to them.
#pragma once

#include <string>
#include <vector>

namespace kernlint::cli {

/// Removes the compiler flags after `--` from `words`, and gives them. Paths stay, after the `--`.
/// If the first word there is no flag, `--` has its usual meaning, and all that follow are paths.
std::vector<std::string> take_compiler_flags(std::vector<std::string>& words);

} // namespace kernlint::cli
