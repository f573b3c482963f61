# The signature lists two arguments and the function takes three.
# Ran on numba 0.68.0.
# With the fault: TypeError: Signature mismatch: 2 argument types given, but function takes 3
# arguments

from numba import njit


# --- faulty
@njit("float64(float64, float64)")  # error: numba-signature-mismatch
def lerp(a, b, t):
    return a + t * (b - a)


print(lerp(0.0, 2.0, 0.5))


# --- repaired
@njit("float64(float64, float64, float64)")
def lerp(a, b, t):
    return a + t * (b - a)


print(lerp(0.0, 2.0, 0.5))
