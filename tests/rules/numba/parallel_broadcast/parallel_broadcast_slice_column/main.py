# A one-column slice `[:, 0:1]` is broadcast across the other columns in a function whose options,
# imported from another module, include parallel=True.
# Ran on numba 0.68.0.
# With the fault: AssertionError: Sizes of prices, $22binary_subscr.11 do not match on
# bad/returns.py (9)
# See https://github.com/numba/numba/issues/7677

import numpy as np

from returns import rebase

prices = np.linspace(10.0, 21.0, 12).reshape(3, 4)
assert np.allclose(rebase(prices)[:, 0], 1.0)
