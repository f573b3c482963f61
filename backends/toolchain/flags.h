// How harnesses are compiled and linked. `runtime/*.cmake` has the same for an emitted project.
#pragma once

#include "backends/toolchain/toolchain.h"

namespace kernlint::backends {

/// For the runtime's sources too. `runtime` is their folder.
std::vector<std::string> common_flags(const Toolchain& toolchain, const std::string& runtime,
                                      int standard);
/// For a harness and its precompiled header, after the common ones.
std::vector<std::string> harness_flags(const Toolchain& toolchain, const std::string& runtime);
std::vector<std::string> link_flags(const Toolchain& toolchain);

} // namespace kernlint::backends
