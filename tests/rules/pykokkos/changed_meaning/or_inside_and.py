# The translator drops the parentheses in `a and (b or c)`, so C++ evaluates `(a and b) or c`.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: [0, 1, 1, 0] instead of [0, 1, 0, 0]

"""Flag the active cells whose reading lies outside the allowed band."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def flag_outliers(i, low, high, active, reading, flagged):
    if active[i] == 1 and (reading[i] < low or reading[i] > high):  # warning: pykokkos-changed-meaning
        flagged[i] = 1


def main():
    active = np.array([1, 1, 0, 0], dtype=np.int32)
    reading = np.array([0.5, 9.0, 9.0, -9.0])
    flagged = np.zeros(4, dtype=np.int32)
    pk.parallel_for(4, flag_outliers, low=0.0, high=1.0, active=active, reading=reading, flagged=flagged)
    assert flagged.tolist() == [0, 1, 0, 0], f"{flagged.tolist()} instead of [0, 1, 0, 0]"
    print(flagged)


if __name__ == "__main__":
    main()


# --- repaired
@pk.workunit
def flag_outliers(i, low, high, active, reading, flagged):
    outside: bool = reading[i] < low or reading[i] > high
    if active[i] == 1 and outside:
        flagged[i] = 1


def main():
    active = np.array([1, 1, 0, 0], dtype=np.int32)
    reading = np.array([0.5, 9.0, 9.0, -9.0])
    flagged = np.zeros(4, dtype=np.int32)
    pk.parallel_for(4, flag_outliers, low=0.0, high=1.0, active=active, reading=reading, flagged=flagged)
    assert flagged.tolist() == [0, 1, 0, 0], f"{flagged.tolist()} instead of [0, 1, 0, 0]"
    print(flagged)


if __name__ == "__main__":
    main()
