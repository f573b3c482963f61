# Model-labelled.
import numpy as np
from numba import float64, guvectorize

@guvectorize([(float64[:], float64[:])], "(n)->(n)")
def accumulate(x, total):
    for i in range(len(x)):
        total[i] += x[i]  # assumed: callers-pass-output

def run(x):
    total = np.zeros_like(x)
    accumulate(x, total)
    return total
