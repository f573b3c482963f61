# A @pk.function leaves its parameters unannotated; only standalone workunits get type inference.
# Ran on pykokkos b42c805.
# With the fault: Translation failed: Invalid Kokkos function
# See https://github.com/kokkos/pykokkos/issues/342

"""Resample a signal at the midpoints of its intervals."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.function
def lerp(left, right, t) -> float:  # error: pykokkos-missing-annotation
    return left + t * (right - left)


@pk.workunit
def midpoints(i, signal, out):
    out[i] = lerp(signal[i], signal[i + 1], 0.5)


def resample(signal):
    out = np.empty(signal.size - 1)
    pk.parallel_for("midpoints", out.size, midpoints, signal=signal, out=out)
    return out


if __name__ == "__main__":
    result = resample(np.arange(9.0))
    assert result[7] == 7.5
    print(result)


# --- repaired
@pk.function
def lerp(left: float, right: float, t: float) -> float:
    return left + t * (right - left)


@pk.workunit
def midpoints(i, signal, out):
    out[i] = lerp(signal[i], signal[i + 1], 0.5)


def resample(signal):
    out = np.empty(signal.size - 1)
    pk.parallel_for("midpoints", out.size, midpoints, signal=signal, out=out)
    return out


if __name__ == "__main__":
    result = resample(np.arange(9.0))
    assert result[7] == 7.5
    print(result)
