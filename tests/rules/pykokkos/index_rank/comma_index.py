# A 2-D view is indexed NumPy style with a[i, j]; a workunit must write a[i][j].
# Ran on pykokkos b42c805.
# With the fault: Translation failed: 'a' is not a View1D

import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def matvec(i: int, n: int, a: pk.View2D[pk.double], x: pk.View1D[pk.double], y: pk.View1D[pk.double]):
    for j in range(n):
        y[i] += a[i, j] * x[j]  # error: pykokkos-index-rank


a = np.ones((4, 6))
y = np.zeros(4)
pk.parallel_for(4, matvec, n=6, a=a, x=np.ones(6), y=y)
assert y[3] == 6.0
print(y)


# --- repaired
@pk.workunit
def matvec(i: int, n: int, a: pk.View2D[pk.double], x: pk.View1D[pk.double], y: pk.View1D[pk.double]):
    for j in range(n):
        y[i] += a[i][j] * x[j]


a = np.ones((4, 6))
y = np.zeros(4)
pk.parallel_for(4, matvec, n=6, a=a, x=np.ones(6), y=y)
assert y[3] == 6.0
print(y)
