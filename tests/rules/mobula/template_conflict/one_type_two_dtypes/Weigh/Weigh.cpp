#include "mobula_op.h"

// --- faulty
namespace mobula {

template <typename T>
MOBULA_KERNEL weigh_kernel(const int n, const T* price, const T* count, T* cost) {
  parfor(n, [&](int i) { cost[i] = price[i] * count[i]; });
}

}  // namespace mobula

// --- repaired
namespace mobula {

template <typename T1, typename T2>
MOBULA_KERNEL weigh_kernel(const int n, const T1* price, const T2* count, T1* cost) {
  parfor(n, [&](int i) { cost[i] = price[i] * count[i]; });
}

}  // namespace mobula
