import numpy as np
from numba import njit

# --- a plain function
def helper(x):
    return x + 1

@njit
def f(n):
    return helper(n)  # error: numba-non-jit-call

f(3)

# --- an ordinary class
class Point:
    def __init__(self, x):
        self.x = x

@njit
def f(n):
    return Point(n).x  # error: numba-non-jit-call

f(3)

# --- a jitted static method through its class
class Tools:
    @staticmethod
    @njit
    def double(x):
        return 2 * x

@njit
def f(n):
    return Tools.double(n)  # error: numba-non-jit-call

f(3)

# --- time
import time

@njit
def f(n):
    return time.time() + n  # error: numba-non-jit-call

f(3)

# --- scipy
import scipy.special

@njit
def f(n):
    return scipy.special.gamma(n)  # error: numba-non-jit-call

f(3.0)

# --- pandas [not run]
import pandas as pd

@njit
def f(n):
    return pd.isna(n)  # error: numba-non-jit-call

f(3)

# --- a method jitted with self
class Model:
    @njit
    def double(self, x):  # error: numba-non-jit-call
        return 2 * x

Model().double(3)

# --- jitted too late for a signature
def helper(x):
    return x + 1

@njit("i8(i8)")
def f(n):
    return helper(n)  # error: numba-non-jit-call

helper = njit(helper)
f(3)

# --- jitted before the first call
def helper(x):
    return x + 1

@njit
def f(n):
    return helper(n)

helper = njit(helper)
f(3)

# --- an overload
from numba.extending import overload

def helper(x):
    return x + 1

@overload(helper)
def helper_overload(x):
    return lambda x: x + 1

@njit
def f(n):
    return helper(n)

f(3)

# --- register_jitable
from numba.extending import register_jitable

@register_jitable
def helper(x):
    return x + 1

@njit
def f(n):
    return helper(n)

f(3)

# --- an intrinsic
from numba.extending import intrinsic

@intrinsic
def same(typing_context, x):
    return x(x), lambda context, builder, signature, args: args[0]

@njit
def f(n):
    return same(n)

f(3)

# --- inner functions and lambdas
@njit
def f(n):
    def inner(x):
        return x + 1
    double = lambda x: 2 * x
    return double(inner(n))

f(3)

# --- namedtuples, enums and exception classes
import collections
import enum

Pair = collections.namedtuple("Pair", "left right")

class Mode(enum.Enum):
    FAST = 1

class Negative(Exception):
    pass

@njit
def f(n):
    if n < 0:
        raise Negative("n")
    return Pair(n, Mode.FAST.value).left

f(3)

# --- a jitclass
from numba import int64
from numba.experimental import jitclass

@jitclass([("x", int64)])
class Point:
    def __init__(self, x):
        self.x = x

@njit
def f(n):
    return Point(n).x

f(3)

# --- ctypes
import ctypes

labs = ctypes.CDLL(None).labs
labs.argtypes = [ctypes.c_long]
labs.restype = ctypes.c_long

@njit
def f(n):
    return labs(n)

f(3)

# --- an unknown decorator
import pickle

compiled = pickle.loads(pickle.dumps(njit))

@compiled
def helper(x):
    return x + 1

@njit
def f(n):
    return helper(n)

f(3)

# --- objmode
from numba import objmode

def helper(x):
    return x + 1

@njit
def f(n):
    with objmode(m="int64"):
        m = helper(n)
    return m

f(3)

# --- scipy.special with numba-scipy [not run] [numba-scipy==0.4.0]
import scipy.special

@njit
def f(n):
    return scipy.special.gamma(n)

f(3.0)

# --- Numba has reduce
from functools import reduce

@njit
def count(shape):
    return reduce(lambda a, b: a * b, shape, 1)

count((2, 3))

# --- a class that is taught through numba.cuda [not run]
from numba import cuda
from numba.cuda.extending import type_callable

class Pair:
    pass

@type_callable(Pair)
def type_pair(context): ...

@cuda.jit
def kernel(out):
    out[0] = Pair().first
