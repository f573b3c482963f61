template <typename T>
MOBULA_KERNEL fold_kernel(const int n, const T* x, T* y) { // verify: failed: they race
  parfor(n, [&](int i) {
    y[static_cast<int>(sqrt(1.0 * i))] += x[i]; // <- fault
  });
}

template <typename T>
MOBULA_KERNEL mirror_kernel(const int n, const T* x, T* y) { // verify: failed: of `x`
  parfor(n, [&](int i) {
    y[i] = x[static_cast<int>(ceil(i / 4.0)) * 4]; // <- fault
  });
}

template <typename T>
MOBULA_KERNEL scale_kernel(const int n, const T* x, const T factor, T* y) { // verify: passed
  parfor(n, [&](int i) { y[i] = factor * x[i]; });
}
