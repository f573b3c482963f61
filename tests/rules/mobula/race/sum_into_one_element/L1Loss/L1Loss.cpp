#include "mobula_op.h"

// --- faulty
namespace mobula {

template <typename T>
MOBULA_KERNEL l1_loss_kernel(const int n, const T* prediction, const T* target, T* loss) {
  parfor(n, [&](int i) {
    const T miss = abs(prediction[i] - target[i]);
    loss[0] += miss;  // error: mobula-race
  });
}

}  // namespace mobula

// --- repaired
namespace mobula {

template <typename T>
MOBULA_KERNEL l1_loss_kernel(const int n, const T* prediction, const T* target, T* loss) {
  parfor(n, [&](int i) {
    const T miss = abs(prediction[i] - target[i]);
    atomic_add(miss, loss);
  });
}

}  // namespace mobula
