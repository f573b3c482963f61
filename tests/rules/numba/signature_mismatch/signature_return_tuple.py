# The signature promises one float but the body returns a pair.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: No conversion from UniTuple(float64 x 2) to float64 for
# '$162return_value.8'
# See https://github.com/numba/numba/issues/1032

# --- faulty
from numba import float64, njit


@njit(float64(float64[::1]), nogil=True)
def running_moments(values):
    """Mean and variance in one pass."""
    mean = 0.0
    spread = 0.0
    for k in range(values.size):
        step = values[k] - mean
        mean += step / (k + 1)
        spread += step * (values[k] - mean)
    return mean, spread / values.size  # error: numba-signature-mismatch


# --- repaired
from numba import float64, njit, types


@njit(types.UniTuple(float64, 2)(float64[::1]), nogil=True)
def running_moments(values):
    """Mean and variance in one pass."""
    mean = 0.0
    spread = 0.0
    for k in range(values.size):
        step = values[k] - mean
        mean += step / (k + 1)
        spread += step * (values[k] - mean)
    return mean, spread / values.size
