// The headers through which a harness for the host sees CUDA: see `runtime/kernlint/hosted`.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::backends {

/// The models, and the files that stand for the frameworks' headers, by name.
const std::map<std::string, std::string>& model_headers();

/// What is precompiled. `unit` is null for a kernel that was translated from Python.
std::string host_prelude(const driver::Evaluation* unit, ir::Warp warp);
/// The `#include` lines for the other libraries that the user's files name.
std::string host_includes(const driver::Evaluation& unit);

} // namespace kernlint::backends
