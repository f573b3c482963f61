# `np.tile`, imported by name, has no nopython implementation.
# Ran on numba 0.68.0.
# With the fault: TypingError: Untyped global name 'tile': Cannot determine Numba type of <class
# 'numpy._ArrayFunctionDispatcher'>

# --- faulty
import numba
from numpy import arange, repeat, tile


@numba.njit
def pixel_coordinates(height, width):
    rows = repeat(arange(height), width)
    cols = tile(arange(width), height)  # error: numba-unsupported-numpy
    return rows, cols


if __name__ == "__main__":
    print(pixel_coordinates(2, 3))


# --- repaired
import numba
from numpy import arange, repeat


@numba.njit
def pixel_coordinates(height, width):
    rows = repeat(arange(height), width)
    cols = arange(height * width) % width
    return rows, cols


if __name__ == "__main__":
    print(pixel_coordinates(2, 3))
