import numba, math
import numpy as xp  # Another name than usual.

@numba.njit
def flags(n):
    seen = xp.zeros(int(n), dtype=xp.bool_)
    return xp.ones(n, xp.int64).sum() + seen.sum()

assert flags(3) == 3
