#include "mobula_op.h"

// --- faulty
namespace mobula {

template <typename T, typename Acc>
MOBULA_KERNEL row_mean_kernel(const int rows, const int cols, const T* x, T* mean) {  // error: mobula-kernel-signature
  parfor(rows, [&](int r) {
    Acc sum = 0;
    for (int c = 0; c < cols; ++c) sum += x[r * cols + c];
    mean[r] = static_cast<T>(sum / cols);
  });
}

}  // namespace mobula

// --- repaired
namespace mobula {

template <typename T>
MOBULA_KERNEL row_mean_kernel(const int rows, const int cols, const T* x, T* mean) {
  typedef double Acc;
  parfor(rows, [&](int r) {
    Acc sum = 0;
    for (int c = 0; c < cols; ++c) sum += x[r * cols + c];
    mean[r] = static_cast<T>(sum / cols);
  });
}

}  // namespace mobula
