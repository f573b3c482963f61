"""Small programs that several tests use."""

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
