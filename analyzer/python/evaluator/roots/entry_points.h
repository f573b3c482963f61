// The calls that a configuration asks for.
#pragma once

#include "analyzer/python/evaluator/context.h"
#include "analyzer/python/names/settings.h"

namespace kernlint::python {

/// The file of its module as `importer` would find it, or nothing.
std::string file_of(Project& project, const EntryPoint& point, const std::string& importer);
/// Calls those that lie in `module`, which has run. Each is a root.
void call_entry_points(Context& cx, ModuleState& module);

} // namespace kernlint::python
