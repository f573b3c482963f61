# A reduction workunit returns its contribution instead of adding it to the accumulator.
# Ran on pykokkos b42c805.
# With the fault: Translation failed: Cannot return value from translated function

"""Root-mean-square error that skips missing observations."""
import math

import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def squared_error(i, total, model, observed):
    if observed[i] < 0.0:
        return
    miss: float = model[i] - observed[i]
    return total + miss * miss  # error: pykokkos-unsupported-syntax


def rmse(model, observed):
    total = pk.parallel_reduce(model.size, squared_error, model=model, observed=observed)
    return math.sqrt(total / np.count_nonzero(observed >= 0.0))


if __name__ == "__main__":
    error = rmse(np.full(4, 3.0), np.array([1.0, -1.0, 1.0, 5.0]))
    assert error == 2.0
    print(error)


# --- repaired
@pk.workunit
def squared_error(i, total, model, observed):
    if observed[i] < 0.0:
        return
    miss: float = model[i] - observed[i]
    total += miss * miss


def rmse(model, observed):
    total = pk.parallel_reduce(model.size, squared_error, model=model, observed=observed)
    return math.sqrt(total / np.count_nonzero(observed >= 0.0))


if __name__ == "__main__":
    error = rmse(np.full(4, 3.0), np.array([1.0, -1.0, 1.0, 5.0]))
    assert error == 2.0
    print(error)
