import numba
import numpy as np
from numba import njit
from numba.typed import Dict, List

DEBUG = False


@njit
def unused(n):
    spare = []  # error: numba-untyped-container: `spare`
    return n


@njit
def returned(n):
    return List()  # error: numba-untyped-container


@njit
def added_to(n):
    items = []  # error: numba-untyped-container
    items += [n]
    return items


@njit
def counts(n):
    table = {}  # error: numba-untyped-container
    table[n] = table.get(n, 0) + 1
    return table


@njit
def one_cause(n):
    first = []  # error: numba-untyped-container: `first`
    second = []
    second.append(first[0])
    return second


@njit
def each_literal_needs_a_use(n):
    items = []
    items.append(n)
    items = []  # error: numba-untyped-container
    return items


@njit
def typed_by_each_use(n):
    a, b, c, d, e = [], list(), List(), set(), Dict()
    a.insert(0, n)
    b.extend(a)
    alias = c
    alias.append(n)
    d.add(n)
    e[n] = 1.0
    return a, b, c, d, e


@njit
def typed_from_the_start(n):
    return [n for _ in range(0)], [n][:0], List.empty_list(numba.int64), n in []


@njit(inline="always")
def push(items, n):
    items.append(n)


@njit
def filled_by_inlined_code(n):
    first, second = [], []

    def add():
        second.append(n)

    push(first, n)
    add()
    return first, second


@njit
def in_a_dead_branch(n):
    if DEBUG:
        return []
    return n


@njit
def in_plain_python(n):
    with numba.objmode(size="int64"):
        size = len([])
    return size


@numba.jit(forceobj=True)
def in_object_mode(n):
    return []


@njit
def count(items):
    return len(items)


def host():
    count([])  # error: numba-untyped-container: an empty list is passed
    filled = []
    filled.append(1)
    count(filled)
    count(np.empty(0))
