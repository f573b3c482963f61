template <typename T>
MOBULA_KERNEL add_kernel(const int n, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] += x[i]; });
}

template <typename T1, typename T2>
MOBULA_KERNEL copy_kernel(const int n, const T1* x, T2* y) {
  parfor(n, [&](int i) { y[i] = static_cast<T2>(x[i]); });
}

template <typename T>
MOBULA_KERNEL halve_kernel(const int n, T* y) {
  parfor(n, [&](int i) { y[i] = y[i] * 0.5; });  // warning: mobula-narrowing
}

template <typename T>
MOBULA_KERNEL total_kernel(const int n, const T* x, T* sum) {
  parfor(n, [&](int i) { atomic_add(x[i], sum); });  // error: mobula-kernel-body: atomic_add
}

MOBULA_KERNEL count_kernel(const int n, int* y) {
  parfor(n, [&](int i) { y[i] = i; });
}
