# `np.concatenate` accepts a tuple of arrays but not a list.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: No implementation of function Function(<built-in function
# concatenate>) found for signature: concatenate(list(array(float64, 1d, C))<iv=None>)
# See https://github.com/numba/numba/issues/2787

import numpy
from numba import jit


# --- faulty
@jit(nopython=True)
def periodic_laplacian(u, dx):
    """Second difference with one ghost cell at each end."""
    padded = numpy.concatenate([u[-1:], u, u[:1]])  # error: numba-unsupported-numpy
    return (padded[2:] - 2.0 * padded[1:-1] + padded[:-2]) / dx**2


# --- repaired
@jit(nopython=True)
def periodic_laplacian(u, dx):
    """Second difference with one ghost cell at each end."""
    padded = numpy.concatenate((u[-1:], u, u[:1]))
    return (padded[2:] - 2.0 * padded[1:-1] + padded[:-2]) / dx**2
