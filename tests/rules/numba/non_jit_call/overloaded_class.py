import numpy as np
from numba import njit
from numba.extending import overload


class Vector:
    def __init__(self, value):
        self.value = np.array(value)


@overload(Vector)
def make_vector(value):
    return lambda value: value.copy()


@njit
def f(n):
    return Vector(np.zeros(n))
