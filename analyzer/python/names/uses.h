// Whether a module's code uses something that changes how the whole module behaves. Comments, the
// names of variables and longer strings do not count.
#pragma once

#include "analyzer/python/syntax/ast.h"

namespace kernlint::python {

/// Whether one of the space-separated `names` is an attribute, a keyword argument, an imported name
/// or a whole string, as the key of a setting is.
bool names_setting(const ast::Module& module, std::string_view names, Span within = {});
/// Whether it has `something.name = ...`.
bool assigns_attribute(const ast::Module& module, std::string_view name);
bool calls_builtin(const ast::Module& module, std::string_view name);

} // namespace kernlint::python
