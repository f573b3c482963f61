# A two-element vector is stored into a three-element row inside a prange loop.
# Ran on numba 0.68.0, called from another module.
# With the fault: AssertionError: Sizes of xyz, $252call.28 do not match on bad.py (11)
# See https://github.com/numba/numba/issues/5462

import numpy as np
from numba import njit, prange


# --- faulty
@njit(parallel=True)
def ring_points(n, radius):
    """Points of a circle in the z = 0 plane."""
    xyz = np.zeros((n, 3))
    for k in prange(n):
        angle = 2.0 * np.pi * k / n
        xyz[k, :] = np.array([radius * np.cos(angle), radius * np.sin(angle)])  # error: numba-broadcast-mismatch
    return xyz


# --- repaired
@njit(parallel=True)
def ring_points(n, radius):
    """Points of a circle in the z = 0 plane."""
    xyz = np.zeros((n, 3))
    for k in prange(n):
        angle = 2.0 * np.pi * k / n
        xyz[k, :] = np.array([radius * np.cos(angle), radius * np.sin(angle), 0.0])
    return xyz
