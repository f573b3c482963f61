import numpy as np
from numba import njit

# --- tile
@njit
def f(a):
    return np.tile(a, 2)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- pad
@njit
def f(a):
    return np.pad(a, 1)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- einsum
@njit
def f(a):
    return np.einsum("ij->i", a)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- meshgrid
@njit
def f(a):
    return np.meshgrid(a[0], a[1])  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- squeeze
@njit
def f(a):
    return np.squeeze(a)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- matmul
@njit
def f(a):
    return np.matmul(a, a.T)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- fft
@njit
def f(a):
    return np.fft.fft(a)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- tolist
@njit
def f(a):
    return a.tolist()  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- a method of a ufunc
@njit
def f(a):
    return np.maximum.reduce(a)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on mean
@njit
def f(a):
    return np.mean(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on max
@njit
def f(a):
    return np.max(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on min
@njit
def f(a):
    return np.min(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on std
@njit
def f(a):
    return np.std(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on var
@njit
def f(a):
    return np.var(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on prod
@njit
def f(a):
    return np.prod(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on any
@njit
def f(a):
    return np.any(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on all
@njit
def f(a):
    return np.all(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on median
@njit
def f(a):
    return np.median(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on sort
@njit
def f(a):
    return np.sort(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on diff
@njit
def f(a):
    return np.diff(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on linalg.norm
@njit
def f(a):
    return np.linalg.norm(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on roll
@njit
def f(a):
    return np.roll(a, 1, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis by position
@njit
def f(a):
    return np.mean(a, 0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- axis on a method
@njit
def f(a):
    return a.max(axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- keepdims
@njit
def f(a):
    return np.sum(a, axis=0, keepdims=True)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- order
@njit
def f(a):
    return np.zeros((2, 2), order="F")  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- endpoint
@njit
def f(a):
    return np.linspace(0.0, 1.0, 5, endpoint=False)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- return_counts
@njit
def f(a):
    return np.unique(a, return_counts=True)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- p on choice
@njit
def f(a):
    return np.random.choice(4, p=a[0] / 4)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- a list for concatenate
@njit
def f(a):
    return np.concatenate([a, a])  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- a list for stack
@njit
def f(a):
    return np.stack([a, a])  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- a list for vstack
@njit
def f(a):
    return np.vstack([a, a])  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- a list as a shape
@njit
def f(a):
    return np.zeros([2, 3])  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- array of an array
@njit
def f(a):
    return np.array(a)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- clip of a scalar
@njit
def f(a):
    return np.clip(a[0, 0], 0.0, 1.0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- dot of integers
@njit
def f(a):
    return np.dot(a, a)  # error: numba-unsupported-numpy

f(np.arange(3))

# --- matrix product of integers
@njit
def f(a):
    return a @ a  # error: numba-unsupported-numpy

f(np.ones((2, 2), np.int64))

# --- matrix product of mixed dtypes
@njit
def f(a, b):
    return a @ b  # error: numba-unsupported-numpy

f(np.ones((2, 2)), np.ones((2, 2), np.float32))

# --- axis on reductions that have it
@njit
def f(a):
    return np.sum(a, axis=0), np.argmax(a, axis=0), np.argmin(a, axis=1)

f(np.ones((3, 4)))

# --- axis on joins and take
@njit
def f(a):
    return np.concatenate((a, a), axis=1), np.stack((a, a), axis=0), np.take(a, 0, axis=1)

f(np.ones((3, 4)))

# --- axis on cumsum
@njit
def f(a):
    return np.cumsum(a, axis=0)

f(np.ones((3, 4)))

# --- axis on cumsum before 0.67 [not run] [numba==0.65.1]
@njit
def f(a):
    return np.cumsum(a, axis=0)  # error: numba-unsupported-numpy

f(np.ones((3, 4)))

# --- a tuple axis on sum
@njit
def f(a):
    return np.sum(a, axis=(0, 1))

f(np.ones((2, 3, 4)))

# --- a tuple axis on sum before 0.68 [not run] [numba==0.65.1]
@njit
def f(a):
    return np.sum(a, axis=(0, 1))  # error: numba-unsupported-numpy

f(np.ones((2, 3, 4)))

# --- the output of a ufunc
@njit
def f(a):
    np.add(a, a, a)

f(np.ones(3))

# --- the output of a ufunc by keyword
@njit
def f(a):
    np.add(a, a, out=a)  # error: numba-unsupported-numpy

f(np.ones(3))

# --- overloaded by the project
from numba.extending import overload

@overload(np.tile)
def tile_overload(a, count):
    return lambda a, count: a

@njit
def f(a):
    return np.tile(a, 2)

f(np.ones(3))

# --- overloaded by a plug-in [not run] [rocket-fft==0.2.5]
@njit
def f(a):
    return np.fft.fft(a)

f(np.ones(3))

# --- host code
@njit
def f(a):
    return a.sum()

f(np.tile(np.ones((2, 2)), 2).mean(axis=0))

# --- object mode through a table of defaults [no kernel] [partly checked]
import numba

class Defaults:
    def __call__(self, **given):
        return vars(self) | given

@numba.jit(**Defaults()(forceobj=True))  # assumed: options-force-object-mode
def f(a):
    return np.pad(a, 1)

f(np.ones(3))

# --- a file that asks for the plug-in [not run]
import importlib

importlib.import_module("rocket_fft")

@njit
def f(a):
    return np.fft.fft(a)
