# Several threads append to one list.
# Ran on numba 0.68.0.
# With the fault: the process crashed with a segmentation fault (varies from run to run)
# See https://github.com/numba/numba/issues/9863

import numpy as np
from numba import njit, prange


# --- faulty
@njit(parallel=True)
def bright_pixels(image, threshold):
    height, width = image.shape
    found = []
    for y in prange(height):
        for x in range(width):
            if image[y, x] > threshold:
                found.append(y * width + x)  # error: numba-prange-race
    return np.array(found)


if __name__ == "__main__":
    hits = bright_pixels(np.ones((3000, 3000)), 0.5)
    assert hits.size == 9_000_000, f"kept {hits.size} of 9000000 pixels"


# --- repaired
@njit(parallel=True)
def bright_pixels(image, threshold):
    height, width = image.shape
    mask = np.zeros(height * width, dtype=np.bool_)
    for y in prange(height):
        for x in range(width):
            if image[y, x] > threshold:
                mask[y * width + x] = True
    return np.flatnonzero(mask)


if __name__ == "__main__":
    hits = bright_pixels(np.ones((3000, 3000)), 0.5)
    assert hits.size == 9_000_000, f"kept {hits.size} of 9000000 pixels"
