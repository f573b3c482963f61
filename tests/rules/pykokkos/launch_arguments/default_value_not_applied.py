# The launch relies on a parameter's default value, but PyKokkos never applies defaults.
# Ran on pykokkos b42c805.
# With the fault: KeyError: 'weight'

import numpy as np
import pykokkos as pk


@pk.workunit
def blend(i: int, x: pk.View1D[pk.double], y: pk.View1D[pk.double], weight: float = 0.5):
    y[i] = weight * x[i] + (1.0 - weight) * y[i]


# --- faulty
x = np.full(32, 4.0)
y = np.zeros(32)
pk.parallel_for(32, blend, x=x, y=y)  # error: pykokkos-launch-arguments
assert y[0] == 2.0
print(y[0])


# --- repaired
x = np.full(32, 4.0)
y = np.zeros(32)
pk.parallel_for(32, blend, x=x, y=y, weight=0.5)
assert y[0] == 2.0
print(y[0])
