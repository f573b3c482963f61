// Kernels in Python files that kernlint does not read. They are listed, so that none passes as
// checked.
#pragma once

#include "analyzer/ir/kernel.h"
#include "analyzer/python/syntax/ast.h"

namespace kernlint {

/// A quick test of a file's bytes, so that most files need not be parsed.
bool may_hold_other_kernels(std::string_view text);
/// Each is skipped, with its language as the reason.
std::vector<ir::Kernel> find_other_kernels(const python::ast::Module& tree);

} // namespace kernlint
