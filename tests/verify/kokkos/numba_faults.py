import numpy as np
from numba import njit, prange


@njit(parallel=True)
def bucket_sums(values):  # verify: failed: they race
    n = len(values)
    out = np.zeros(n)
    for i in prange(n):
        out[int(np.sqrt(i))] += values[i]  # <- fault
    return out


@njit(parallel=True)
def packed_triangle(values):  # verify: failed: of `packed`
    n = len(values)
    packed = np.zeros(n * (n - 1) // 2)
    for i in prange(n):
        for j in range(i + 1):
            packed[i * (i + 1) // 2 + j] = values[i] * values[j]  # <- fault
    return packed


@njit(parallel=True)
def butterfly(values):  # verify: failed: of `values`
    out = np.empty_like(values)
    for i in prange(len(values)):
        out[i] = values[i] + values[i ^ 1]  # <- fault
    return out


@njit(parallel=True)
def count_signs(values):  # verify: failed: they race
    counts = np.zeros(2, np.int64)
    for i in prange(len(values)):
        counts[int(np.floor(values[i])) & 1] += 1  # <- fault
    return counts


@njit
def parent(node):  # verify: skipped
    return int(np.log2(node))


@njit(parallel=True)
def depths(n):  # verify: failed: they race
    depth = np.zeros(n, np.int64)
    for node in prange(1, n):
        depth[node] = depth[parent(node)] + 1  # <- fault
    return depth


@njit(parallel=True)
def last_positive(values):  # verify: failed: they race
    found = np.zeros(8, np.int64)
    for i in prange(len(values)):
        if values[i] > 0:
            found[i * i & 7] = i  # <- fault
    return found


@njit(parallel=True)
def histogram(labels):  # verify: failed: they race
    counts = np.zeros(4)
    for i in prange(len(labels)):
        counts[labels[i]] += 1  # <- fault
    return counts


@njit(parallel=True)
def pack_rows(rows):  # verify: failed: of `packed`
    starts = np.zeros(len(rows) + 1, np.int64)
    starts[1:] = np.cumsum((rows >= 0).sum(axis=1))
    packed = np.empty(starts[-1], np.int32)
    for i in prange(len(rows)):
        place = starts[i + 1]
        for j in range(rows.shape[1]):
            if rows[i, j] >= 0:
                packed[place] = rows[i, j]  # <- fault
                place += 1
    return packed
