MOBULA_KERNEL fine_kernel(const int n,
                          const float *x, long* y) {}
MOBULA_KERNEL wide_kernel(const unsigned int n, float* y) {}  // error: mobula-kernel-signature
MOBULA_KERNEL sized_kernel(const int n, int64_t* y) {}  // error: mobula-kernel-signature
MOBULA_KERNEL linked_kernel(const int n, float& y) {}  // error: mobula-kernel-signature
MOBULA_KERNEL unnamed(const int n, float* y) {}  // error: mobula-kernel-signature: _kernel
