# `heapq.heappush` does not give an empty list its element type.
# Ran on numba 0.68.0.
# With the fault: TypingError: Cannot infer the type of variable 'heap', have imprecise type:
# list(undefined)<iv=None>.

import heapq

from numba import njit


# --- faulty
@njit
def smallest(n):
    heap = []  # error: numba-untyped-container
    for i in range(n):
        heapq.heappush(heap, (i * 7) % 5)
    return heap[0]


print(smallest(4))


# --- repaired
@njit
def smallest(n):
    heap = [0][:0]
    for i in range(n):
        heapq.heappush(heap, (i * 7) % 5)
    return heap[0]


print(smallest(4))
