# The workunit uses a conditional expression, which the translator rejects.
# Ran on pykokkos b42c805.
# With the fault: Translation failed: Not supported for translation

import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def leaky_relu(i: int, x: pk.View1D[pk.double]):
    x[i] = x[i] if x[i] > 0.0 else 0.1 * x[i]  # error: pykokkos-unsupported-syntax


x = np.array([-10.0, 2.0, 0.0])
pk.parallel_for(3, leaky_relu, x=x)
assert x[0] == -1.0
print(x)


# --- repaired
@pk.workunit
def leaky_relu(i: int, x: pk.View1D[pk.double]):
    if x[i] <= 0.0:
        x[i] = 0.1 * x[i]


x = np.array([-10.0, 2.0, 0.0])
pk.parallel_for(3, leaky_relu, x=x)
assert x[0] == -1.0
print(x)
