// Arrays as memory: their strides and their device, whichever library made them.
#pragma once

#include "analyzer/python/evaluator/arrays/arrays.h"

namespace kernlint::python {

/// Of an `Array` or an `Unknown`, to be read and changed.
Storage& storage_of(Context& cx, Value array);
/// Null if nothing is known.
const Storage* known_storage(Value array);

/// By how it was made, or by a test on the current path.
bool is_contiguous(Context& cx, Value array);
/// On any path.
bool is_padded(Value array);
Device device_of(Value array);
/// The number of its elements.
Size count_of(Context& cx, Value array);
/// In elements. One that is not known gets a symbol, the same whenever it is asked for.
Size stride_of(Context& cx, Value array, std::int64_t axis);

/// All that the current path knows of it, for a launch.
Tensor tensor_of(Context& cx, Value array);

} // namespace kernlint::python
