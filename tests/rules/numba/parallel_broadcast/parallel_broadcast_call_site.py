# A (k, 3) block times a (k, 1) column from `reshape((-1, 1))` fails under parallel=True; there is
# no signature, only a call.
# Ran on numba 0.68.0.
# With the fault: AssertionError: Sizes of block, column do not match on bad.py (14)
# See https://github.com/numba/numba/issues/6065

import numpy as np
from numba import njit, prange


# --- faulty
@njit(parallel=True)
def cluster_moments(bounds, members, mass, position):
    n_clusters = len(bounds) - 1
    moments = np.zeros((n_clusters, position.shape[1]))
    for c in prange(n_clusters):
        who = members[bounds[c]:bounds[c + 1]]
        m = mass[bounds[c]:bounds[c + 1]].copy()
        block = position[who]
        column = m.reshape((-1, 1))
        weighted = block * column  # error: numba-parallel-broadcast
        moments[c] = weighted.sum(axis=0)
    return moments


bounds = np.array([0, 2, 4], dtype=np.int32)
members = np.array([3, 0, 1, 2], dtype=np.int32)
mass = np.array([1.0, 2.0, 0.5, 0.25])
position = np.arange(12.0).reshape(4, 3)
result = cluster_moments(bounds, members, mass, position)
assert np.allclose(result, cluster_moments.py_func(bounds, members, mass, position))


# --- repaired
@njit(parallel=True)
def cluster_moments(bounds, members, mass, position):
    n_clusters = len(bounds) - 1
    moments = np.zeros((n_clusters, position.shape[1]))
    for c in prange(n_clusters):
        who = members[bounds[c]:bounds[c + 1]]
        m = mass[bounds[c]:bounds[c + 1]].copy()
        block = position[who]
        column = m.reshape((m.shape[0], 1))
        weighted = block * column
        moments[c] = weighted.sum(axis=0)
    return moments


bounds = np.array([0, 2, 4], dtype=np.int32)
members = np.array([3, 0, 1, 2], dtype=np.int32)
mass = np.array([1.0, 2.0, 0.5, 0.25])
position = np.arange(12.0).reshape(4, 3)
result = cluster_moments(bounds, members, mass, position)
assert np.allclose(result, cluster_moments.py_func(bounds, members, mass, position))
