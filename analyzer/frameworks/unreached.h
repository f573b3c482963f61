// Kernels and launches that evaluation never came to are found in the syntax, so that they are
// listed as skipped.
#pragma once

#include "analyzer/python/evaluator/context.h"

namespace kernlint {

/// Lists each function that has one of the space-separated `decorators`, and gave no kernel.
void list_unreached_kernels(python::Context& cx, const python::ast::Module& tree,
                            std::string_view framework, std::string_view decorators);

/// Lists each `kernel[grid](...)` as not understood, unless some file's evaluation binds it.
void list_launches(python::Context& cx, const python::ast::Module& tree);

} // namespace kernlint
