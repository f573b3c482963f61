import numba.extending
from numba import njit

# --- a decorator that registers its function
def compiled(function):
    getattr(numba.extending, "_".join(["register", "jitable"]))(function)
    return function

@compiled
def half(x):
    return x / 2

@njit
def quarter(x):
    return half(x) / 2  # assumed: decorator-registers-function

quarter(1.0)

# --- a module that replaces its functions [partly checked]
def half(x):
    return x / 2

for name in [name for name in dir() if name == "half"]:
    globals()[name] = njit(globals()[name])

@njit
def quarter(x):
    return half(x) / 2  # assumed: module-replaces-its-functions

quarter(1.0)

# --- a comment about globals() changes nothing
def half(x):
    return x / 2

@njit
def quarter(x):
    # Never use globals() here.
    return half(x) / 2  # error: numba-non-jit-call

quarter(1.0)
