// Warp matrix operations.
#pragma once

#include <cuda-model/half.h>

// clang-format off
namespace nvcuda::wmma {

struct matrix_a; struct matrix_b; struct accumulator; struct row_major; struct col_major;
namespace precision {
struct tf32;
} // namespace precision
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  using element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
  static const int num_elements;
  element_type x[M * N];
};
template <class Fragment, class T> void fill_fragment(Fragment&, T);
template <class Fragment> void load_matrix_sync(Fragment&, const void*, unsigned, layout_t = mem_row_major);
template <class Fragment> void store_matrix_sync(void*, const Fragment&, unsigned, layout_t);
template <class D, class A, class B, class C> void mma_sync(D&, const A&, const B&, const C&, bool = false);
float __float_to_tf32(float);

} // namespace nvcuda::wmma
// clang-format on
