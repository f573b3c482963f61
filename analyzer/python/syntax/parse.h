#pragma once

#include "analyzer/python/syntax/ast.h"
#include "analyzer/support/result.h"

#include <memory>
#include <unordered_map>

namespace kernlint::python {

class ConcreteTree;
/// tree-sitter's trees of a file's top-level statements, by their text.
using StatementTrees = std::unordered_map<std::string, std::shared_ptr<const ConcreteTree>>;

/// Fails only past the nesting limit. A top-level statement that cannot be parsed becomes
/// `Unparsed` and is listed in `Module::errors`; the others are whole.
/// If there are `trees`, those that still fit are used, and they are replaced by this file's.
Result<std::unique_ptr<ast::Module>> parse(const SourceFile& file, StatementTrees* trees = nullptr);

} // namespace kernlint::python
