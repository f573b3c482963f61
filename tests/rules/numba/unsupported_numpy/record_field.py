from collections import namedtuple

import numpy as np
from numba import njit

# --- a field of a sparse matrix
Sparse = namedtuple("Sparse", "shape diagonal")

@njit
def mean_of_diagonal(matrix):
    return matrix.diagonal.sum() / matrix.shape[0]  # assumed: field-named-like-method

mean_of_diagonal(Sparse((2, 2), np.ones(2)))
