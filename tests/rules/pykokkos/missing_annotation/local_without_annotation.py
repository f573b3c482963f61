# A local's first assignment has no annotation, so the generated C++ never declares it.
# Ran on pykokkos b42c805.
# With the fault: g++ error: 't' was not declared in this scope; did you mean 'tm'?

import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def smoothstep(i, x, y):
    t = x[i] * x[i]  # error: pykokkos-missing-annotation
    y[i] = t * (3.0 - 2.0 * x[i])


x = np.linspace(0.0, 1.0, 5)
y = np.zeros(5)
pk.parallel_for(5, smoothstep, x=x, y=y)
assert y[2] == 0.5
print(y)


# --- repaired
@pk.workunit
def smoothstep(i, x, y):
    t: float = x[i] * x[i]
    y[i] = t * (3.0 - 2.0 * x[i])


x = np.linspace(0.0, 1.0, 5)
y = np.zeros(5)
pk.parallel_for(5, smoothstep, x=x, y=y)
assert y[2] == 0.5
print(y)
