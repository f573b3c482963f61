# An unannotated workunit is compiled again for each set of argument types, so two dtypes are both
# legal.
# Ran on pykokkos b42c805.
# Result: the expected result

# --- valid
import numpy as np
import pykokkos as pk


@pk.workunit
def scale(i, factor, data):
    data[i] *= factor


counts = np.arange(5, dtype=np.int64)
weights = pk.View([7], pk.float)
weights.fill(1.0)
pk.parallel_for(5, scale, factor=3, data=counts)
pk.parallel_for(7, scale, data=weights, factor=0.5)
assert counts[4] == 12 and weights[6] == 0.5
print(counts, weights)
