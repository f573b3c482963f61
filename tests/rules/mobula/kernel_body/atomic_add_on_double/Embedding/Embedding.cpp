#include "mobula_op.h"

// --- faulty [no kernel]
namespace mobula {

template <typename T>
MOBULA_KERNEL embedding_backward_kernel(const int tokens, const int width, const int* ids,
                                        const T* dy, T* dtable) {
  parfor(tokens, [&](int t) {
    for (int k = 0; k < width; ++k) {
      atomic_add(dy[t * width + k], dtable + ids[t] * width + k);  // error: mobula-kernel-body
    }
  });
}

}  // namespace mobula

// --- repaired
namespace mobula {

template <typename T>
MOBULA_KERNEL embedding_backward_kernel(const int tokens, const int width, const int* ids,
                                        const T* dy, T* dtable) {
  parfor(tokens, [&](int t) {
    for (int k = 0; k < width; ++k) {
      atomic_add(dy[t * width + k], dtable + ids[t] * width + k);
    }
  });
}

}  // namespace mobula
