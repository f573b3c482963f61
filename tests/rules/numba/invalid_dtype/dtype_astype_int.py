# `astype(int)` is rejected, while the scalar conversion `int(x)` beside it is fine.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: Invalid use of BoundFunction(array.astype for array(float64, 1d, C))
# with parameters (Function(<class 'int'>))

import numba as nb
import numpy as np


# --- faulty
@nb.njit(fastmath=True)
def cell_occupancy(x, box, cell_size):
    n_cells = int(box / cell_size) + 1
    cell = np.floor(x / cell_size).astype(int)  # error: numba-invalid-dtype
    occupancy = np.zeros(n_cells, dtype=np.int32)
    for c in cell:
        occupancy[c] += 1
    return occupancy


# --- repaired
@nb.njit(fastmath=True)
def cell_occupancy(x, box, cell_size):
    n_cells = int(box / cell_size) + 1
    cell = np.floor(x / cell_size).astype(np.int64)
    occupancy = np.zeros(n_cells, dtype=np.int32)
    for c in cell:
        occupancy[c] += 1
    return occupancy
