# The NumPy habit of reshaping a 1-D argument in place under `if x.ndim == 1` gives one variable
# two ranks at the join.
# Ran on numba 0.68.0.
# With the fault: TypingError: Cannot unify array(float64, 1d, C) and array(float64, 2d, C) for
# 'frames.2'

import numpy as np
from numba import njit


# --- faulty
@njit
def column_energy(frames):
    if frames.ndim == 1:
        frames = frames.reshape(1, -1)  # error: numba-type-unify
    energy = np.zeros(frames.shape[1])
    for row in frames:
        energy += row * row
    return energy


def main():
    mono = np.linspace(-1.0, 1.0, 16)
    print(column_energy(mono))


if __name__ == "__main__":
    main()


# --- repaired
@njit
def column_energy(frames):
    frames = np.atleast_2d(frames)
    energy = np.zeros(frames.shape[1])
    for row in frames:
        energy += row * row
    return energy


def main():
    mono = np.linspace(-1.0, 1.0, 16)
    print(column_energy(mono))


if __name__ == "__main__":
    main()
