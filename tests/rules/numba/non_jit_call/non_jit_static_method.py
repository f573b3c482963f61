# A jitted static method is reached through its ordinary class, which Numba cannot type.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: Untyped global name 'Activations': Cannot determine Numba type of
# <class 'type'>
# See https://github.com/numba/numba/issues/5409

import numba
import numpy as np


class Activations:
    @staticmethod
    @numba.njit
    def softsign(x):
        return x / (1.0 + abs(x))


# --- faulty
@numba.njit
def forward(weights, inputs):
    out = np.empty(weights.shape[0])
    for unit in range(weights.shape[0]):
        out[unit] = Activations.softsign(np.sum(weights[unit] * inputs))  # error: numba-non-jit-call
    return out


# --- repaired
softsign = Activations.softsign


@numba.njit
def forward(weights, inputs):
    out = np.empty(weights.shape[0])
    for unit in range(weights.shape[0]):
        out[unit] = softsign(np.sum(weights[unit] * inputs))
    return out
