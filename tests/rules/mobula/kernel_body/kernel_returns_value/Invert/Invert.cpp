// --- faulty
template <typename T>
MOBULA_KERNEL invert_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = T(1) / x[i]; });
  return 0;  // error: mobula-kernel-body
}

// --- repaired
template <typename T>
MOBULA_KERNEL invert_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = T(1) / x[i]; });
}
