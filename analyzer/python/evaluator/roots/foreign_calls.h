#pragma once

#include "analyzer/ir/foreign_call.h"
#include "analyzer/python/evaluator/context.h"

namespace kernlint::python {

/// Records `foreign` with the arguments of `call`.
void record_foreign_call(Context& cx, ir::ForeignCall foreign, const Call& call);
/// The same for a call that `Interest::foreign_calls` lists.
void record_if_foreign(Context& cx, const Call& call);

} // namespace kernlint::python
