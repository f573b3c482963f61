#pragma once

#include "analyzer/python/syntax/ast.h"
#include "analyzer/support/result.h"

#include <memory>

namespace kernlint::python {

/// Fails only past the nesting limit. A top-level statement that cannot be parsed becomes
/// `Unparsed` and is listed in `Module::errors`; the others are whole.
Result<std::unique_ptr<ast::Module>> parse(const SourceFile& file);

} // namespace kernlint::python
