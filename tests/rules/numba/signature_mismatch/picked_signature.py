import os

from numba import njit

# --- the caller pairs the function with its signature [partly checked]
def compiled(function, is_binary):
    if is_binary:
        return njit("f8(f8, f8)")(function)  # assumed: signature-fits-its-function
    return njit("f8(f8)")(function)

def negate(x):
    return -x

compiled(negate, "BINARY_OPERATOR" in os.environ)(1.0)
