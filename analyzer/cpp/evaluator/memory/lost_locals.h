#pragma once

#include "analyzer/cpp/evaluator/context.h"

#include <set>

namespace kernlint::cpp {

/// The symbols of local variables whose values were not followed. Unlike parameters, two of them
/// may be tied, as in `for (int s = 0, e = 1; ; s++, e++)`. See `state_of`.
struct LostLocals : std::set<AtomId> {};

/// Adds the symbol that `place` was just given, if that place is a local variable.
void note_lost_value(Context& cx, const Place& place, const Value& value);

} // namespace kernlint::cpp
