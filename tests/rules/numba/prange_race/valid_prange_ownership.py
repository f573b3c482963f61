# Each iteration owns what it writes (a chunk row, a CSR segment, a private buffer), and
# whole-array `+=` is a supported reduction.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numpy as np
from numba import njit, prange


@njit(parallel=True)
def chunked_histogram(labels, n_bins, n_chunks):
    partial = np.zeros((n_chunks, n_bins), dtype=np.int64)
    for c in prange(n_chunks):
        mine = partial[c]
        for i in range(c, labels.size, n_chunks):
            mine[labels[i]] += 1
    return partial.sum(axis=0)


@njit(parallel=True)
def scale_csr_rows(indptr, data, factor):
    moments = np.zeros(2)
    for row in prange(indptr.size - 1):
        local = np.zeros(2)
        for k in range(indptr[row], indptr[row + 1]):
            data[k] *= factor[row]
            local[0] += data[k]
            local[1] += data[k] ** 2
        moments += local
    return moments


assert chunked_histogram(np.arange(400_000) % 4, 4, 8).sum() == 400_000
assert scale_csr_rows(np.arange(0, 2001, 2), np.ones(2000), np.full(1000, 2.0))[1] == 8000.0
