from numba import njit
from numba.typed import List

@njit
def count(items):
    return len(items)

# --- a dict
count({"a": 1})  # error: numba-argument-type: a Python dict

# --- a list of integers and floats
count([1, 2.5])  # error: numba-argument-type: several types

# --- a list of lists
count([[1], [2]])  # error: numba-argument-type: a list of lists

# --- a column of a frame [not run]
import pandas as pd

frame = pd.DataFrame({"a": [1]})
count(frame["a"])  # error: numba-argument-type: a pandas object
count(frame["a"].to_numpy())

# --- lists that have a type
count([1.0, 2.5])
count([(1, 2), (3, 4)])
count(List([List([1]), List([2])]))

# --- dicts that jitted code has made
@njit
def squares(n):
    table = dict()
    for i in range(n):
        table[i] = i * i
    return table

@njit
def both(n):
    return squares(n), squares(2 * n)

count(squares(3))
count(both(3)[1])

# --- the items of a dict give the function no types
@njit
def first_step(mesh):
    return mesh["grid"][0]

first_step({"width": 1.0})  # error: numba-argument-type: a Python dict

# --- a project that can switch the compiler off [not run]
import sys

import numba

numba.config.DISABLE_JIT = "--python" in sys.argv
count({"a": 1})  # assumed: called-without-jit
