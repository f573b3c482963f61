# Plain functions are callable from jitted code through `@overload`, `@register_jitable`, a later
# `njit(f)` rebinding or an objmode block.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import time

import numpy as np
from numba import njit, objmode, types
from numba.extending import overload, register_jitable


def magnitude(x):
    raise NotImplementedError("only available in compiled code")


@overload(magnitude)
def _magnitude(x):
    if isinstance(x, types.Array):
        return lambda x: np.sqrt(np.sum(x * x))
    return lambda x: abs(x)


@register_jitable
def halve(x):
    return 0.5 * x


def offset(x):
    return x + 1.0


@njit
def measure(v):
    with objmode(stamp="float64"):
        stamp = time.perf_counter()
    return offset(halve(magnitude(v) + magnitude(v[0]))), stamp


offset = njit(offset)
print(measure(np.array([3.0, 4.0]))[0])
