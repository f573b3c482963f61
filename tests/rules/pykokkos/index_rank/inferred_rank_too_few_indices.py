# The unannotated `weights` is inferred to be 2-D from a keepdims sum, and the body gives it one
# index.
# Ran on pykokkos b42c805.
# With the fault: Translation failed: 'weights' is not a View1D

"""Normalise each row of a transition matrix so that it sums to one."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def normalise(row, states, matrix, weights):
    for col in range(states):
        matrix[row][col] /= weights[row]  # error: pykokkos-index-rank


def make_stochastic(matrix):
    weights = matrix.sum(axis=1, keepdims=True)
    states = matrix.shape[0]
    pk.parallel_for(states, normalise, states=states, matrix=matrix, weights=weights)


if __name__ == "__main__":
    transitions = np.ones((4, 4))
    make_stochastic(transitions)
    assert transitions[0, 0] == 0.25
    print(transitions[0])


# --- repaired
@pk.workunit
def normalise(row, states, matrix, weights):
    for col in range(states):
        matrix[row][col] /= weights[row]


def make_stochastic(matrix):
    weights = matrix.sum(axis=1)
    states = matrix.shape[0]
    pk.parallel_for(states, normalise, states=states, matrix=matrix, weights=weights)


if __name__ == "__main__":
    transitions = np.ones((4, 4))
    make_stochastic(transitions)
    assert transitions[0, 0] == 0.25
    print(transitions[0])
