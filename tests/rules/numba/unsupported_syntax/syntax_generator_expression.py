# Generator expressions do not compile; list comprehensions do.
# Ran on numba 0.68.0.
# With the fault: UnsupportedError: The use of yield in a closure is unsupported.
# See https://github.com/numba/numba/issues/505

from numba import njit


# --- faulty
@njit
def sum_of_squares(n):
    return sum(k * k for k in range(n))  # error: numba-unsupported-syntax


print(sum_of_squares(5))


# --- repaired
@njit
def sum_of_squares(n):
    return sum([k * k for k in range(n)])


print(sum_of_squares(5))
