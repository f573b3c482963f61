# An empty list is only ever filled inside a callee, and types do not flow back from a callee to
# its caller.
# Ran on numba 0.68.0.
# With the fault: TypingError: Cannot infer the type of variable 'peaks', have imprecise type:
# list(undefined)<iv=None>.
# See https://github.com/numba/numba/issues/5547

import numpy as np
from numba import njit


@njit
def keep_if_peak(peaks, signal, i):
    if signal[i - 1] < signal[i] > signal[i + 1]:
        peaks.append(i)


# --- faulty
@njit
def find_peaks(signal):
    peaks = []  # error: numba-untyped-container
    for i in range(1, len(signal) - 1):
        keep_if_peak(peaks, signal, i)
    return peaks


if __name__ == "__main__":
    print(find_peaks(np.array([0.0, 2.0, 1.0, 3.0, 0.5])))


# --- repaired
@njit
def find_peaks(signal):
    peaks = [0 for _ in range(0)]
    for i in range(1, len(signal) - 1):
        keep_if_peak(peaks, signal, i)
    return peaks


if __name__ == "__main__":
    print(find_peaks(np.array([0.0, 2.0, 1.0, 3.0, 0.5])))
