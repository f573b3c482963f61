extend-select: [numba-swapped-index]
