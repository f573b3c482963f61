#include "mobula_op.h"

// --- faulty
namespace mobula {

// Alpha-composites `front` over `back`, in place.
template <typename T>
MOBULA_KERNEL blend_kernel(const int n, const T alpha, const T* __restrict__ front, T* __restrict__ back) {  // error: mobula-kernel-signature
  parfor(n, [&](int i) { back[i] = alpha * front[i] + (1 - alpha) * back[i]; });
}

}  // namespace mobula

// --- repaired
namespace mobula {

// Alpha-composites `front` over `back`, in place.
template <typename T>
MOBULA_KERNEL blend_kernel(const int n, const T alpha, const T* front, T* back) {
  parfor(n, [&](int i) { back[i] = alpha * front[i] + (1 - alpha) * back[i]; });
}

}  // namespace mobula
