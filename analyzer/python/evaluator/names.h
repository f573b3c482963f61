// What an expression names, by the imports of its own file, wherever evaluation stands.
#pragma once

#include "analyzer/python/evaluator/context.h"
#include "analyzer/python/names/bindings.h"

namespace kernlint::python {

/// The tree of the Python file that holds `place`.
const ast::Module& tree_at(Context& cx, Span place);
const Bindings& bindings_at(Context& cx, Span place);

/// The name by which the library knows an expression such as `pl.pallas_call`. May be empty.
std::string imported_name(Context& cx, const ast::Expr& expr);
/// The `grid` of `cuda.grid`, of any other `x.grid`, and of `g` after `from x import grid as g`.
std::string member_name(Context& cx, const ast::Expr& expr);

/// The value of a global of the current frame, or of an attribute of one. Null for any other
/// expression. It records nothing, and leaves the path as it is.
Value global_value(Context& cx, const ast::Expr& expr);

} // namespace kernlint::python
