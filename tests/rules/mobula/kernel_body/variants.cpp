template <typename T>
MOBULA_KERNEL copy_kernel(const int n, const T* x, const T* y) {
  parfor(n, [&](int i) { y[i] = x[i]; });  // error: mobula-kernel-body: `const`
}

template <typename T>
MOBULA_KERNEL walk_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) {
    const T* row = x;
    row += i;
    y[i] = *row++;
  });
}
