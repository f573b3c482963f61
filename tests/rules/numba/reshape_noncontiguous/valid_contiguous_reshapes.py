# A row, a leading-axis slice and a raveled column of a C array are all contiguous.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numpy as np
from numba import njit


@njit("float64(float64[:, ::1])")
def corners(a):
    row = a[0, :].reshape(2, -1)
    band = a[1:3].reshape(-1)
    column = a[:, 0].ravel().reshape(-1, 1)
    return row[0, 0] + band[0] + column[0, 0]


print(corners(np.ones((4, 4))))
