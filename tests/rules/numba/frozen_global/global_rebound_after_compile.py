# A module setting is changed after the first call, but the compiled code keeps the old value.
# Ran on numba 0.68.0.
# With the fault: wrong result, no error from Numba: second call used 0.5, not 0.9

import numpy as np
from numba import njit

DAMPING = 0.5


# --- faulty
@njit
def relax(field):
    return field * DAMPING


field = np.ones(3)
coarse = relax(field)
DAMPING = 0.9  # warning: numba-frozen-global
fine = relax(field)
assert fine[0] == 0.9, f"second call used {fine[0]}, not 0.9"


# --- repaired
@njit
def relax(field, damping):
    return field * damping


field = np.ones(3)
coarse = relax(field, DAMPING)
DAMPING = 0.9
fine = relax(field, DAMPING)
assert fine[0] == 0.9, f"second call used {fine[0]}, not 0.9"
