// What tests such as `assert x.dtype == y.dtype == float16` show of a dtype that is not known.
#pragma once

#include "analyzer/python/evaluator/context.h"

namespace kernlint::python {

/// Whether the two are equal. `symbol` is of the kind `Symbol`, and `other` of any but `Unknown`.
Condition is_same_dtype(Context& cx, DType symbol, DType other);
/// The dtype that the tests on this path make it equal to, or else itself.
DType tested_dtype(Context& cx, DType dtype);

} // namespace kernlint::python
