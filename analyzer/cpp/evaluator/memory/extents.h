// The integers that host code reads from an array in an object, as `tensor.sizes[1]` is.
//
// The contents of arrays are not followed. But such an element gets a symbol, the same at each
// read, until anything may have written the array.
#pragma once

#include "analyzer/cpp/evaluator/context.h"

namespace kernlint::cpp {

void note_member_array(Context& cx, const Allocation& array);
void forget_extents(Context& cx, const Allocation* array);
/// Unknown unless `place` is such an element.
Size read_extent(Context& cx, const Place& place, const Type& type);
/// The symbols in `shape` that stand for such elements.
std::vector<AtomId> extents_in(Context& cx, const Shape& shape);

} // namespace kernlint::cpp
