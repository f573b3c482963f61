# Shapes (4, 3) and (4,) do not broadcast.
# Ran on numba 0.68.0.
# With the fault: ValueError: unable to broadcast argument 1 to output array

import numpy as np
from numba import njit


# --- faulty
@njit
def shifted():
    grid = np.zeros((4, 3))
    offset = np.ones(4)
    return grid + offset  # error: numba-broadcast-mismatch


print(shifted())


# --- repaired
@njit
def shifted():
    grid = np.zeros((4, 3))
    offset = np.ones(3)
    return grid + offset


print(shifted())
