# Under parallel=True the -1 in `reshape((-1, 1))` is taken for the real extent, so a legal
# broadcast hits the size assertion; types come from the signature alone.
# Ran on numba 0.68.0, called from another module.
# With the fault: AssertionError: Sizes of $304binary_subscr.34, $332call.39 do not match on bad.py
# (13)
# See https://github.com/numba/numba/issues/6065

import numba as nb
import numpy as np


# --- faulty
@nb.njit(nb.float32[:, :](nb.int32[:], nb.int32[:], nb.float32[:], nb.float32[:, :]), parallel=True)
def basket_profiles(starts, products, amounts, features):
    """Amount-weighted sum of product features for each basket (CSR layout)."""
    n_baskets = starts.size - 1
    profiles = np.zeros((n_baskets, features.shape[1]), dtype=np.float32)
    for b in nb.prange(n_baskets):
        ids = products[starts[b]:starts[b + 1]]
        share = amounts[starts[b]:starts[b + 1]].copy()
        profiles[b, :] = np.sum(features[ids] * share.reshape((-1, 1)), axis=0)  # error: numba-parallel-broadcast
    return profiles


# --- repaired
@nb.njit(nb.float32[:, :](nb.int32[:], nb.int32[:], nb.float32[:], nb.float32[:, :]), parallel=True)
def basket_profiles(starts, products, amounts, features):
    """Amount-weighted sum of product features for each basket (CSR layout)."""
    n_baskets = starts.size - 1
    profiles = np.zeros((n_baskets, features.shape[1]), dtype=np.float32)
    for b in nb.prange(n_baskets):
        ids = products[starts[b]:starts[b + 1]]
        share = amounts[starts[b]:starts[b + 1]].copy()
        profiles[b, :] = np.sum(features[ids] * share.reshape(-1, 1), axis=0)
    return profiles
