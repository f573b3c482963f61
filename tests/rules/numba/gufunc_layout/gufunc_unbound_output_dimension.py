# The output dimension `m` appears in no input.
# Ran on numba 0.68.0.
# With the fault: NameError: undefined output symbols: m
# See https://github.com/numba/numba/issues/2797

import numpy as np
from numba import guvectorize


# --- faulty
@guvectorize(["void(float64[:], float64[:])"], "(n)->(m)")  # error: numba-gufunc-layout
def reverse(x, out):
    for i in range(x.size):
        out[i] = x[x.size - 1 - i]


print(reverse(np.arange(3.0)))


# --- repaired
@guvectorize(["void(float64[:], float64[:])"], "(n)->(n)")
def reverse(x, out):
    for i in range(x.size):
        out[i] = x[x.size - 1 - i]


print(reverse(np.arange(3.0)))
