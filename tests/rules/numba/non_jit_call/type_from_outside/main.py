"""Another module gives the class its type."""
from numba import njit

from shapes import Circle

UNIT = Circle()


@njit
def unit():
    return UNIT  # assumed: class-typed-from-outside
