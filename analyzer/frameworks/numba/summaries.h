// What the second pass gave for a call of a jitted function, for later calls with the same
// fingerprint.
//
// Such a call could only find the same faults again, so the body is not run. Its result is the
// earlier one in the new call's terms: if `f(a)` gave an array of `len(a) + 1` elements, then
// `f(b)` gives one of `len(b) + 1`.
#pragma once

#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/values/fingerprint.h"

namespace kernlint::numba {

void add_summary(Context& cx, const Fingerprint& fingerprint, const Values& arguments,
                 Value result);
/// The result of the call at `span`, or null if no call had this fingerprint.
Value apply_summary(Context& cx, const Fingerprint& fingerprint, const Values& arguments,
                    Span span);

} // namespace kernlint::numba
