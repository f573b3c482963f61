# A method is called on an element of a list that starts as `[]` and gets its element type only
# from a later append, so the first inference pass fails and logs a TypingError; the list that
# supplies the index must be typed too.
# Ran on numba 0.68.0, DEBUG log of numba.core.typeinfer captured.
# With the fault: runs correctly, but logs TypingError: Undecided type $190load_attr.12 :=
# <undecided> for line 16; good logs none
# See https://github.com/foundation-model-stack/fms-acceleration/issues/100

import numba
import numpy as np


# --- faulty
@numba.njit
def pack_first_fit(weights: np.ndarray, capacity: int, offset: int):
    """Put each item, heaviest first, into the first crate that has room."""
    order = np.argsort(weights)[::-1]
    room = []
    crates = []
    for item in order:
        placed = False
        for c in range(len(room)):
            if room[c] >= weights[item]:
                room[c] -= weights[item]
                crates[c].append(item + offset)  # note: numba-undecided-type
                placed = True
                break
        if not placed:
            room.append(capacity - weights[item])
            crates.append([item + offset])
    return crates


if __name__ == "__main__":
    print(pack_first_fit(np.array([5, 3, 4, 2, 6]), 8, 100))


# --- repaired
@numba.njit
def pack_first_fit(weights: np.ndarray, capacity: int, offset: int):
    """Put each item, heaviest first, into the first crate that has room."""
    order = np.argsort(weights)[::-1]
    room = [0][:0]
    crates = [[0]][:0]
    for item in order:
        placed = False
        for c in range(len(room)):
            if room[c] >= weights[item]:
                room[c] -= weights[item]
                crates[c].append(item + offset)
                placed = True
                break
        if not placed:
            room.append(capacity - weights[item])
            crates.append([item + offset])
    return crates


if __name__ == "__main__":
    print(pack_first_fit(np.array([5, 3, 4, 2, 6]), 8, 100))
