"""Small programs that several tests use."""

import json

CLEAN = """\
from numba import njit

@njit
def double(x):
    return 2 * x
"""

ERROR = """\
from numba import njit

@njit
def nothing():
    return []
"""

WARNING = """\
import pykokkos as pk

@pk.workunit
def show(i: int):
    printf("item", i)
"""

NOTE = """\
from numba import njit

@njit
def lagged(table):
    seen = []
    for i in range(len(table)):
        if i > 0:
            seen[i - 1].sum()
        seen.append(table[i])
"""

UNKNOWN_KERNEL = """\
from jax.experimental import pallas as pl

def launch(kernel, x):
    return pl.pallas_call(kernel, x)(x)
"""

CUDA_ERROR = """\
__global__ void fill(float* x) {}
void run(float* x) { fill<<<1, 2048>>>(x); }
"""

FIXABLE = """\
import numpy as np
from numba import njit

@njit
def counts(n):
    return np.zeros(n, dtype=int)
"""

FIXED = FIXABLE.replace("=int", "=np.int64")

PALLAS_KERNEL = """\
def copy(x_ref, o_ref):
    o_ref[...] = x_ref[...]
"""

PALLAS_LAUNCH = """\
import jax.numpy as jnp
from jax.experimental import pallas as pl
from kernel import copy

x = jnp.ones(8)
pl.pallas_call(copy, x)(x)
"""


def notebook(*sources, language="python"):
    """A source that starts with `# ` is a cell of text."""
    output = {"output_type": "stream", "name": "stdout", "text": ["dtype=int\n"]}
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": source}
        if source.startswith("# ")
        else {"cell_type": "code", "outputs": [output], "source": source.splitlines(keepends=True)}
        for source in sources
    ]
    metadata = {"kernelspec": {"language": language}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=1)
