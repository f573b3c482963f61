#pragma once

#include "analyzer/cpp/evaluator/context.h"

#include <set>

namespace kernlint::cpp {

/// The symbols of local variables whose values were not followed. Unlike parameters, two of them
/// may be tied, as in `for (int s = 0, e = 1; ; s++, e++)`. See `state_of`.
struct LostLocals : std::set<AtomId> {};

/// Adds the symbol that `place` was just given, if that place is a local variable.
inline void note_lost_value(Context& cx, const Place& place, const Value& value) {
  const VariableId variable = cx.cells[static_cast<std::size_t>(place.cell)].variable;
  const std::optional<AtomId> symbol = value.size().atom();
  if (symbol && place.fields.empty() && cx.unit[variable].storage == Variable::Storage::Local)
    state_of<LostLocals>(cx).insert(*symbol);
}

} // namespace kernlint::cpp
