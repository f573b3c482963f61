# A subview may use a comma, a local list takes brackets, and math names need no import or
# annotation.
# Ran on pykokkos b42c805.
# Result: the expected result

# --- valid
"""Weighted length of each 3-vector in a table."""
import math
from typing import List

import numpy as np
import pykokkos as pk


@pk.workunit
def weighted_length(i: int, gain: float, table: pk.View2D[float], out: pk.View1D[float]) -> None:
    """A docstring is allowed here."""
    weights: List[float] = [1.0, 4.0, 4.0]
    vector = table[i, :]
    total: float = 0
    for k in range(2, -1, -1):
        total = total + weights[k] * vector[k] ** 2
    if (total > 0.0 and gain > 0.0) or i == 0:
        out[i] = gain * math.sqrt(total) * cos(2.0 * math.pi)
    if i == 0:
        pk.printf("first length %5.2f (100%%)\n", out[i])


if __name__ == "__main__":
    out = np.zeros(4)
    pk.parallel_for(4, weighted_length, gain=2, table=np.ones((4, 3)), out=out)
    assert np.allclose(out, 6.0)
    print(out)
