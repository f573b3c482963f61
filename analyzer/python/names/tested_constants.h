// The constants that a module holds its inputs against.
#pragma once

#include "analyzer/python/syntax/ast.h"

namespace kernlint::python {

/// The integers in each `assert`, and in each `if` that raises or returns a result, in ascending
/// order. They are literals, or names that the module binds to literals.
std::vector<std::int64_t> tested_constants(const ast::Module& module);

} // namespace kernlint::python
