#include "mobula_op.h"

// --- faulty
namespace mobula {

template <typename T>
MOBULA_KERNEL apply_gain_kernel(const float gain, const int n, T* samples) {  // error: mobula-kernel-signature
  parfor(n, [&](int i) { samples[i] *= gain; });
}

}  // namespace mobula

// --- repaired
namespace mobula {

template <typename T>
MOBULA_KERNEL apply_gain_kernel(const int n, const float gain, T* samples) {
  parfor(n, [&](int i) { samples[i] *= gain; });
}

}  // namespace mobula
