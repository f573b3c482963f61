# True division makes `half` a float, and the workunit declares it int.
# Ran on pykokkos b42c805.
# With the fault: RuntimeError: Unable to cast Python instance of type <class 'float'> to C++ type
# 'int'

import numpy as np
import pykokkos as pk


@pk.workunit
def fold(i: int, half: int, data: pk.View1D[pk.double], out: pk.View1D[pk.double]):
    out[i] = data[i] + data[i + half]


# --- faulty
n = 16
data = np.ones(n)
out = np.zeros(n // 2)
pk.parallel_for(n // 2, fold, half=n / 2, data=data, out=out)  # error: pykokkos-argument-type
assert out.sum() == n
print(out)


# --- repaired
n = 16
data = np.ones(n)
out = np.zeros(n // 2)
pk.parallel_for(n // 2, fold, half=n // 2, data=data, out=out)
assert out.sum() == n
print(out)
