"""What the tests of `kernlint verify` share."""

import pytest

# They share one build folder, and each call uses all cores.
TOGETHER = pytest.mark.xdist_group("verify")

HEADER = "import numpy as np\nfrom numba import njit, prange\n\n\n@njit(parallel=True)\n"
SCALE = f"""{HEADER}def scale(values, factor):
    for i in prange(len(values)):
        values[i] *= factor
"""
SCATTER = f"""{HEADER}def scatter(values, order):
    out = np.empty_like(values)
    for i in prange(len(values)):
        out[order[i]] = values[i]
    return out
"""
OVERRUN = f"""{HEADER}def pairs(values):
    out = np.empty_like(values)
    for i in prange(len(values)):
        out[i] = values[i ^ 1]
    return out
"""


def verdicts(kernlint, *arguments):
    return {one["name"]: one for one in kernlint.report(*arguments, command="verify")["kernels"]}


def only_verdict(kernlint, *arguments):
    (verdict,) = verdicts(kernlint, *arguments).values()
    return verdict
