# One body with prange is compiled both serially and in parallel, behind an optional import of
# Numba.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numpy as np

try:
    from numba import njit, prange
except ImportError:
    prange = range

    def njit(*args, **kwargs):
        return args[0] if args and callable(args[0]) else (lambda f: f)


def _row_norms(a):
    out = np.empty(a.shape[0])
    for i in prange(a.shape[0]):
        acc = 0.0
        for j in range(a.shape[1]):
            if np.isnan(a[i, j]):
                break
            acc += a[i, j] ** 2
        out[i] = np.sqrt(acc)
    return out


_serial = njit(_row_norms)
_threaded = njit(parallel=True)(_row_norms)

a = np.ones((5, 4))
assert np.array_equal(_serial(a), _threaded(a))
