import math

import numba
import numpy as np
from numba import cuda, njit, prange


@njit(parallel=True)
def shared(a, b, labels, groups, n):
    seen = []
    total = np.zeros(3)
    for i in prange(n):
        a[i // 2] += 1  # error: numba-prange-race: iterations 0 and 1 both update `a[0]`
        b[labels[i]] += 1  # note: numba-possible-race
        groups[i].append(i)
        total += i
        seen.append(i)  # error: numba-prange-race
    for i in prange(1, len(b)):
        b[i] = b[i - 1]  # error: numba-prange-race


@njit(parallel=True)
def owned(a, image, indptr, order, width, chunk, n):
    rows = np.zeros((numba.get_num_threads(), 4))
    for i in prange(n):
        scratch = np.zeros(4)
        scratch[0] += 1
        rows[numba.get_thread_id(), 0] += 1
        order[indptr[i]] = i
        for j in range(width):
            image[i * width + j] += 1
    for i in prange(n):
        for k in range(indptr[i], indptr[i + 1]):
            a[k] += 1
    for i in prange(n):
        for k in range(i * chunk, min((i + 1) * chunk, len(a))):
            a[k] += 1
    for i in prange(n):
        for j in prange(i + 1, n):
            image[i, j] = image[j, i] = i + j
    for i in prange(n):
        a[i] = len(a[0])


@njit
def sequential(a):
    for i in prange(len(a)):  # note: numba-prange-not-parallel
        a[0] += i


@cuda.jit
def loose(a):
    i = cuda.grid(1)
    if i > a.shape[0]:
        return
    a[i] = 0  # warning: numba-cuda-bounds-guard


@cuda.jit
def strided(a):
    for i in range(cuda.grid(1), a.shape[0], cuda.gridsize(1)):
        a[i] = 0
    if cuda.blockIdx.x == 0:
        cuda.syncthreads()
    if cuda.threadIdx.x == 0:
        cuda.syncthreads()  # warning: numba-cuda-divergent-barrier


def launch(n):
    a = cuda.device_array(n)
    loose[math.ceil(a.shape[0] / 128), 128](a)
    strided[4, 128](a)


@njit(parallel=True)
def by_mask(x, labels, count):
    for k in prange(count):
        x[labels == k] -= 1.0


@njit(parallel=True)
def on_a_copy(a, n):
    picked = np.arange(3)
    for i in prange(n):
        own = a[picked]
        own[0] += i


@njit(parallel=True)
def constant_stride(out, n, width):
    for i in prange(n):
        for j in range(width):
            out[i * 3 + j] += 1.0  # assumed: columns-fit-stride


@njit(parallel=True)
def overlapping(out, n, width):
    for i in prange(n):
        for j in range(width):
            out[i + j] += 1.0  # error: numba-prange-race


@njit(parallel=True)
def shortest_paths(d, n):
    for k in range(n):
        for i in prange(n):
            for j in range(n):
                d[i, j] = min(d[i, j], d[i, k] + d[k, j])  # assumed: relaxation-keeps-pivot


@njit(parallel=True)
def shortest_paths_by_test(d, n):
    for k in range(n):
        for i in prange(n):
            for j in range(n):
                if d[i, k] + d[k, j] < d[i, j]:
                    d[i, j] = d[i, k] + d[k, j]


@njit(parallel=True)
def minus_first(x):
    for i in prange(len(x)):
        x[i] -= x[0]  # error: numba-prange-race


@njit(parallel=True)
def on_one_thread(a):
    for i in prange(len(a)):
        assert a[i] >= 0  # warning: numba-prange-serial
        a[0] += i


@njit(parallel=True)
def depths(n):
    depth = np.zeros(n)
    for node in prange(1, n):
        depth[node] = depth[node - 1]  # error: numba-prange-race: writes `depth[1]`


@njit
def clipped(value):
    if value < 0:
        return 0.0
    return math.sqrt(value)


@njit(parallel=True)
def values_that_are_not_followed(a, out, width):
    for i in prange(len(a)):
        out[0] = np.ptp(a[i : i + width])  # error: numba-prange-race
    for i in prange(len(a)):
        out[1] = clipped(a[i])  # error: numba-prange-race
    for i in prange(len(a)):
        out[2] = np.ptp(a[:width])
        out[3] = clipped(a[0])
    for i in prange(len(a)):
        out[i // 2] = clipped(a[i // 2])


@njit(parallel=True)
def windows(a, width):
    out = np.empty(len(a) - width + 1)
    for i in prange(len(out)):
        out[0] = a[i] + a[i + width - 1]  # error: numba-prange-race
    for i in prange(len(out)):
        for j in range(width):
            out[i] += a[i + j]
