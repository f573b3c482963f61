import numba, math
import numpy as xp  # Another name than usual.

@numba.njit
def flags(n):
    seen = xp.zeros(int(n), dtype=bool)
    return xp.ones(n, int).sum() + seen.sum()

assert flags(3) == 3
