"""Faults are found through the ways in which real projects write their kernels."""
import functools
import math
import os

import numba
import numpy as np
from numba import cuda, float32, njit, types

try:
    from numba import prange
except ImportError:
    prange = range

THREADED = os.environ.get("THREADS") != "0"
if THREADED:
    njit_parallel = njit(parallel=True, cache=True)
else:
    njit_parallel = njit
OPTIONS = {"fastmath": {"nsz", "reassoc"}, "nogil": True}
kernel = functools.partial(numba.jit, nopython=True, **OPTIONS)
ROW = types.Array(float32, 1, "C", readonly=True)


@njit_parallel
def chosen_by_a_flag(a):
    found = False
    for i in prange(a.size):
        if a[i] < 0:
            found = True  # error: numba-prange-reduction: silently lost
    return found


@kernel
def without_any_types(a, n):
    if n < 2:
        return 0.0
    return np.zeros(a.size)  # error: numba-type-unify: returns both


@njit(**OPTIONS)
def rank_by_unpacking(a: np.ndarray, scale: int = 1):
    n, m = a.shape
    for i in range(n):
        a[i, 0, m - 1] *= scale  # error: numba-invalid-index: 3 indices


@njit
def pruned(a, weights=None):
    if weights is None:
        return a.sum()
    if a.ndim == 1:
        return a * weights
    return a[0, 0]


def callers():
    pruned(np.ones(3))
    pruned(np.ones(3), np.ones(3))


@njit([float32(ROW), float32(float32[:, ::1])], locals={"k": types.int32})
def declared(x):
    k = x.size / 2
    return x.ravel()[k]


def passes_a_double():
    return declared(np.ones(3))  # error: numba-signature-mismatch: float64


def plain(x):
    return x + 1


def factory(step, jitted):
    @njit
    def inner(a):
        return jitted(a) + plain(step)  # error: numba-non-jit-call: `plain`

    return inner


@njit
def column(a):
    return a[:, 0]


@njit
def apply(function, a):
    return function(a).reshape(-1, 1)  # error: numba-reshape-noncontiguous


def passes_a_function():
    return apply(column, np.ones((4, 3)))


def body(a):
    total = 0.0
    for i in prange(a.size):
        total += a[i]
    return total


serial, parallel = njit(body), njit(parallel=True)(body)


@njit
def with_plain_python(a):
    with numba.objmode(text="unicode_type"):
        text = "%d" % plain(np.tile(a, 2).size)
    return text


class on_device:
    def __init__(self, function):
        self.kernel = cuda.jit(function)

    def __getitem__(self, configuration):
        return self.kernel[configuration]


@on_device
def wrapped(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] = np.zeros(3)[0]  # error: numba-cuda-allocation


def blocks_for(n, threads):
    return np.ceil(n / threads)


if cuda.is_available():

    @cuda.jit
    def clear(a):
        for i in range(cuda.grid(1), a.size, cuda.gridsize(1)):
            a[i] = 0

    def launch(a, threads):
        clear[blocks_for(a.size, threads), threads](a)  # error: numba-cuda-launch: float


def for_backend(backend, is_numpy):
    def generic(a):
        return backend.exp(a)

    return njit(generic) if is_numpy(backend) else generic


def with_torch(is_numpy):
    import torch

    return for_backend(torch, is_numpy)


class Typed:
    _numba_type_ = types.Opaque("Typed")


TYPED = Typed()


@njit
def with_a_type_of_its_own(x):
    return TYPED.apply(math.nextafter(x, 0))


class Interval:
    pass


class Closed(Interval):
    pass


@numba.extending.typeof_impl.register(Interval)
def type_of_interval(value, context):
    return types.Opaque("Interval")


CLOSED = Closed()


@njit
def with_the_type_of_its_base():
    return CLOSED


@cuda.jit
def compares_tuples(seen, viewer):
    i, j = cuda.grid(2)
    if (i, j) == viewer:
        seen[i, j] = 1


class Operation:
    def calculate(a, b):
        return a + b

    def compiled(self):
        if self.is_unary:
            return numba.vectorize(["int64(int64)"])(Operation.calculate)
        return numba.vectorize(["int64(int64, int64)"])(Operation.calculate)
