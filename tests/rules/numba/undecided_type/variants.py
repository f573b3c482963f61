import numpy as np
from numba import njit


@njit
def by_index_alone(a):
    picks = []
    total = 0.0
    for i in range(len(a)):
        for k in range(len(picks)):
            total += a[k].sum()  # note: numba-undecided-type: `picks`
        picks.append(i)
    return total


@njit
def by_a_dict(a):
    rows = {}
    total = 0.0
    for i in range(len(a)):
        if i > 0:
            total += np.abs(rows[i - 1]).sum()  # note: numba-undecided-type: `rows`
        rows[i] = a[i]
    return total


@njit
def starts_as_none(a):
    previous = None
    total = 0.0
    for i in range(len(a)):
        if i > 0:
            total += previous.sum()  # note: numba-undecided-type: `previous`
        previous = a[i]
    return total


@njit
def typed_above(a):
    seen = []
    total = 0.0
    for i in range(len(a)):
        if i == 0:
            seen.append(a[i])
        total += seen[-1].sum()
    return total


@njit
def no_method_of_an_element(a):
    seen = []
    total = 0.0
    for i in range(len(a)):
        if len(seen) > 1:
            total += np.sum(seen[0]) + seen[0].size + a[0].dot(seen[0])
            seen.pop()
        seen.append(a[i])
    return total


@njit
def a_typed_definition_reaches_the_join(a):
    picks = []
    total = 0.0
    for i in range(len(a)):
        k = 0
        for g in range(len(picks)):
            k = g
        total += a[k].sum()
        picks.append(i)
    return total
