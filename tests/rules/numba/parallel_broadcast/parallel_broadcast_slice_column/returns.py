from numba import njit

# --- faulty
from jitopts import THREADED


@njit(**THREADED)
def rebase(prices):
    """Each asset's price history relative to its first observation."""
    return prices / prices[:, 0:1]  # error: numba-parallel-broadcast


# --- repaired
from jitopts import SERIAL


@njit(**SERIAL)
def rebase(prices):
    """Each asset's price history relative to its first observation."""
    return prices / prices[:, 0:1]
