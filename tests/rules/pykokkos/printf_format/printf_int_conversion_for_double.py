# A double is printed with %d, which Python's % accepts but C's printf does not.
# Ran on pykokkos b42c805.
# With the fault: ran and printed 'cell 1 is at 0 kelvin' for a value of 450.0

import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def warn_hot(i: int, limit: float, temperature: pk.View1D[pk.double]):
    if temperature[i] > limit:
        printf("cell %d is at %d kelvin\n", i, temperature[i])  # error: pykokkos-printf-format


pk.parallel_for(3, warn_hot, limit=400.0, temperature=np.array([300.0, 450.0, 310.0]))


# --- repaired
@pk.workunit
def warn_hot(i: int, limit: float, temperature: pk.View1D[pk.double]):
    if temperature[i] > limit:
        printf("cell %d is at %.0f kelvin\n", i, temperature[i])


pk.parallel_for(3, warn_hot, limit=400.0, temperature=np.array([300.0, 450.0, 310.0]))
