"""The transition matrix of a sequence of states, and where the sequence settles."""

import numpy as np
from numba import njit, prange


@njit(parallel=True)
def transition_matrix(states, n):
    counts = np.ones((n, n))
    for t in range(1, len(states)):
        counts[states[t - 1], states[t]] += 1.0
    totals = np.empty((n, 1))
    for i in prange(n):
        totals[i, 0] = counts[i].sum()
    counts /= totals
    return counts


@njit
def repeated_states(states):
    repeats = []
    for t in range(1, len(states)):
        if states[t] == states[t - 1]:
            repeats += [states[t]]
    return repeats
