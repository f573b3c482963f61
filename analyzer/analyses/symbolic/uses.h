// Where loaded values are used. Here all threads load `total`, but only one does anything with it:
//
//     const int total = counts[0];
//     if (threadIdx.x == 0)
//       counts[0] = total + 1;
//
// So the loads of the other threads cannot change the result, and a compiler may drop them.
#pragma once

#include "analyzer/analyses/symbolic/structure.h"

namespace kernlint::analyses {

/// Sets `Traits::used_in` and `Traits::starts_using_arm`.
void find_sole_uses(Structure& structure);

} // namespace kernlint::analyses
