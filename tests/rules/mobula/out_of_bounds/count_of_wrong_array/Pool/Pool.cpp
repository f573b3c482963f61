#include "mobula_op.h"

// --- faulty
namespace mobula {

template <typename T>
MOBULA_KERNEL pair_max_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = max(x[2 * i], x[2 * i + 1]); });  // error: mobula-out-of-bounds
}

}  // namespace mobula

// --- repaired
namespace mobula {

template <typename T>
MOBULA_KERNEL pair_max_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = max(x[2 * i], x[2 * i + 1]); });
}

}  // namespace mobula
