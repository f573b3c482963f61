# A jitted function calls a plain Python function.
# Ran on numba 0.68.0.
# With the fault: TypingError: Untyped global name 'square': Cannot determine Numba type of <class
# 'function'>
# See https://github.com/numba/numba/issues/4414

from numba import njit


# --- faulty
def square(x):
    return x * x


@njit
def hypot2(a, b):
    return square(a) + b * b  # error: numba-non-jit-call


print(hypot2(3.0, 4.0))


# --- repaired
@njit
def square(x):
    return x * x


@njit
def hypot2(a, b):
    return square(a) + b * b


print(hypot2(3.0, 4.0))
