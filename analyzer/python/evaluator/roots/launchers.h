// Which functions launch a kernel, and which callers can tell them something new.
//
// Each such function is a root in its own file, where it runs for any arguments. Following a call
// from another file repeats that work, unless the caller knows a size, a dtype or a function.
#pragma once

#include "analyzer/python/evaluator/context.h"

namespace kernlint::python {

/// Whether `function` or what it calls holds a launch, by their syntax and their globals. If so,
/// the name in the definition of the launch's kernel, which is empty where that is not known.
std::optional<Span> kernel_launched_by(Context& cx, const Function& function);

/// Whether a host call with these `arguments` would only repeat the callee's own run as a root.
bool repeats_root(Context& cx, const Function& callee, const Values& arguments);

} // namespace kernlint::python
