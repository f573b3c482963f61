import operator
from collections import namedtuple

import numba
import numpy as np
from numba import njit

Point = namedtuple("Point", "x y")

# --- a matrix for argsort
@njit
def f(a):
    return np.argsort(a)  # error: numba-unsupported-type: does not take `float64[:, :]`

f(np.ones((2, 2)))

# --- an array for range
@njit
def f(a):
    return len(range(a))  # error: numba-unsupported-type

f(np.ones(2))

# --- a string and a number
@njit
def f(n):
    return "n = " + n  # error: numba-unsupported-type: no `+` for `str` and `int64`

f(1)

# --- bits of a float
@njit
def f(x):
    return x & 1  # error: numba-unsupported-type

f(1.5)

# --- the same through the module operator
@njit
def f(x):
    return operator.xor(x, x)  # error: numba-unsupported-type

f(1.5)

# --- an inverted float
@njit
def f(x):
    return ~x  # error: numba-unsupported-type

f(1.5)

# --- an argument that is None
@njit
def f(x, shift):
    return x + shift  # error: numba-unsupported-type

f(1.5, None)

# --- None that a test prunes
@njit
def f(x, shift):
    if shift is None:
        return x
    return x + shift

f(1.5, None)

# --- the shape of a list
@njit
def f(items):
    return items.shape[0]  # error: numba-unsupported-type: has no attribute `shape`

f([1, 2])

# --- a method that arrays lack
@njit
def f(a):
    a.append(1.0)  # error: numba-unsupported-type

f(np.ones(2))

# --- the shape of a number
@njit
def f(x):
    return x.shape  # error: numba-unsupported-type

f(1.5)

# --- the shape of an array of rank 0
@njit
def f(x):
    return np.asarray(x).ndim + len(np.asarray(x).shape)

f(1.5)

# --- the same from host code
@njit
def f(x):
    return x.ndim

f(np.array(1.5))

# --- a field that a named tuple lacks
@njit
def f(p):
    return p.z  # error: numba-unsupported-type

f(Point(1, 2))

# --- one that it has
@njit
def f(p):
    return p.x + p.y

f(Point(1, 2))

# --- an item of a list keeps its sort
@njit
def f(n):
    rows = [np.ones(n)]
    for i in range(n):
        rows.append(np.ones(i))
    return rows[0].lenght  # error: numba-unsupported-type

f(2)

# --- two indices for a list
@njit
def f(rows):
    return rows[0, 1]  # error: numba-unsupported-type: cannot be indexed

f([(1, 2)])

# --- a store into a tuple
@njit
def f(pair):
    pair[0] = 3  # error: numba-unsupported-type

f((1, 2))

# --- a call of an array
@njit
def f(a):
    return a(0)  # error: numba-unsupported-type: is not callable

f(np.ones(2))

# --- a loop over a number
@njit
def f(n):
    for i in n:  # error: numba-unsupported-type
        pass

f(2)

# --- a loop over a mixed tuple
@njit
def f(items):
    for item in items:  # error: numba-unsupported-type
        print(item)

f((1, "a"))

# --- the same, unrolled
from numba import literal_unroll

@njit
def f(items):
    for item in literal_unroll(items):
        print(item)

f((1, "a"))

# --- a complex number into real ones
@njit
def f(a):
    a[0] = 1j  # error: numba-unsupported-type

f(np.ones(2))

# --- a kind of sort that Numba lacks
@njit
def f(a):
    return np.argsort(a, kind="heapsort")  # error: numba-unsupported-type

f(np.ones(2))

# --- a number for a method of a string
@njit
def f(text):
    return text.startswith(1)  # error: numba-unsupported-type

f("ab")

# --- a ufunc is typed for the elements
@numba.vectorize
def f(x):
    return x.size  # error: numba-unsupported-type

f(np.ones(2))

# --- a heap of pairs
import heapq

@njit
def f(x):
    heap = [(x, 1)]
    heapq.heappush(heap, (x, 2))
    return heap[0]

f(1.5)

# --- lists are compared as a whole
@njit
def f(a, b):
    return list(a) < list(b)

f((1, 2, 3), (1, 2))

# --- comprehensions over a set and over the keys of a dict
# It is only compiled: with NUMBA_OPT=0, a loop over a set crashes in Numba 0.68.
@njit("(int64[:],)")
def f(labels):
    distinct = set(labels)
    rows = {1: np.ones(2)}
    for i in range(2):
        rows[i] = np.ones(2)
    return {label: 0.0 for label in distinct}, [labels[key] for key in rows]
