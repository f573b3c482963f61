// How a spent budget reaches the kernel in which it may hide a fault.
//
// Each expression and each statement has a `BudgetWatch`. A value that is made after its watch saw
// a budget keeps that in `Data::spent`, and an expression that gives such a value passes it on. So
// a budget that is spent on a log message makes no launch partial, and one that is spent on a block
// size does.
#pragma once

#include "analyzer/python/evaluator/context.h"

namespace kernlint::python {

/// The budget to which a part of what might be known of `value` was lost.
Budget lost_in(Value value);
/// In a kernel, any budget that the innermost watch has seen makes the kernel partial.
void charge_kernel(Context& cx);
/// `callee` is not followed, and so its launches are not checked with the arguments of `call`.
void note_unfollowed(Context& cx, const Function& callee, const Call& call, Budget budget);

} // namespace kernlint::python
