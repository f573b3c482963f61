// Kernels that evaluation never came to are found in the text, so that they are listed as skipped.
#pragma once

#include "analyzer/python/evaluator/context.h"

namespace kernlint {

/// The qualified name of an expression such as `pl.pallas_call`, by the imports that the current
/// frame sees. Empty for anything else. Nothing is run.
std::string imported_name(python::Context& cx, const python::ast::Expr& expr);

/// Lists each function that has one of the space-separated `decorators`, and gave no kernel.
void list_unreached_kernels(python::Context& cx, const python::ast::Module& tree,
                            std::string_view framework, std::string_view decorators);

} // namespace kernlint
