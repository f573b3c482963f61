# A column slice has layout A, and reshape needs a contiguous array.
# Ran on numba 0.68.0.
# With the fault: TypingError: reshape() supports contiguous array only
# See https://github.com/numba/numba/issues/4917

import numpy as np
from numba import njit


# --- faulty
@njit
def charge_products(ions):
    """`ions` has one row per ion: mass, charge, radius."""
    n = ions.shape[0]
    charge = ions[:, 1]
    as_column = charge.reshape((n, 1))  # error: numba-reshape-noncontiguous
    return as_column * charge


if __name__ == "__main__":
    print(charge_products(np.arange(12.0).reshape(4, 3)))


# --- repaired
@njit
def charge_products(ions):
    """`ions` has one row per ion: mass, charge, radius."""
    n = ions.shape[0]
    charge = ions[:, 1].copy()
    as_column = charge.reshape((n, 1))
    return as_column * charge


if __name__ == "__main__":
    print(charge_products(np.arange(12.0).reshape(4, 3)))
