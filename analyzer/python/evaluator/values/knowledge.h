// Questions about unknown values. The answer is a condition, and asking again gives the same
// one, so a path that has passed `assert x.ndim == 2` knows the rank from then on.
#pragma once

#include "analyzer/python/evaluator/values/paths.h"

namespace kernlint::python {

Condition sizes_equal(Context& cx, Size left, Size right, Span reason = {});
Condition size_less(Context& cx, Size left, Size right);
/// Takes back the tests of sizes that were added since `Knowledge::additions` had `mark` entries.
void forget_size_tests(Context& cx, std::size_t mark);
/// `size` with what the current path knows of its symbols put in.
Size refine(Context& cx, Size size);
/// The test or unpacking from which the current path knows the value of `size`, if there is one.
Span reason_for(Context& cx, Size size);
Size fresh_extent(Context& cx, std::string name = "?");

/// A flag for any other question about one or two things.
Condition question(Context& cx, const void* subject, const void* other, std::string text);
Condition is_none(Context& cx, Value value);
/// The same, where the code itself asks.
Condition test_for_none(Context& cx, Value value);
Condition is_true(Context& cx, Value value);
/// The same, where the keyword `construct` at `span` asks.
Condition test_truth(Context& cx, Value value, std::string_view construct, Span span);
/// Whether `opaque`, an `Unknown`, equals the constant that `text` spells.
Condition equals_constant(Context& cx, Value opaque, const std::string& text);

/// The integer that `value` is, if it is one at all. Null gives an unknown size.
Size size_if_integer(Context& cx, Value value);
/// The same, where the code would fail unless it is an integer.
Size as_size(Context& cx, Value value);
std::optional<std::int64_t> as_constant(Context& cx, Value value);
/// Whether an option is set, if that is known. `otherwise` is for one that was left out.
std::optional<bool> as_flag(Context& cx, Value value, bool otherwise);
/// Whether it is known to be one number.
bool is_scalar(Context& cx, Value value);
bool is_integer(Context& cx, Value value);
/// The code would fail unless `value` is one number.
void mark_scalar(Context& cx, Value value);

} // namespace kernlint::python
