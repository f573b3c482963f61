#include "mobula_op.h"

// --- faulty
namespace mobula {

template <typename T1, typename T2>
MOBULA_KERNEL dequantize_kernel(const int n, const T1* code, const T2* scale, T1* value) {
  parfor(n, [&](int i) { value[i] = code[i] * scale[i]; });  // warning: mobula-narrowing
}

}  // namespace mobula

// --- repaired
namespace mobula {

template <typename T1, typename T2>
MOBULA_KERNEL dequantize_kernel(const int n, const T1* code, const T2* scale, T2* value) {
  parfor(n, [&](int i) { value[i] = code[i] * scale[i]; });
}

}  // namespace mobula
