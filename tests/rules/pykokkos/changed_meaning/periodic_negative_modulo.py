# (i - 1) % n is -1 for i = 0 in the generated C++, not n - 1 as in Python.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: left[0] is -1 instead of 5

"""Neighbour table of a periodic ring of sites."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def link_ring(i: int, n: int, left: pk.View1D[pk.int32], right: pk.View1D[pk.int32]):
    left[i] = (i - 1) % n  # error: pykokkos-changed-meaning
    right[i] = (i + 1) % n


def ring(sites):
    left = np.empty(sites, dtype=np.int32)
    right = np.empty(sites, dtype=np.int32)
    pk.parallel_for("link_ring", sites, link_ring, n=sites, left=left, right=right)
    return left, right


if __name__ == "__main__":
    left, right = ring(6)
    assert left[0] == 5, f"left[0] is {left[0]} instead of 5"
    print(left, right)


# --- repaired
@pk.workunit
def link_ring(i: int, n: int, left: pk.View1D[pk.int32], right: pk.View1D[pk.int32]):
    left[i] = (i - 1 + n) % n
    right[i] = (i + 1) % n


def ring(sites):
    left = np.empty(sites, dtype=np.int32)
    right = np.empty(sites, dtype=np.int32)
    pk.parallel_for("link_ring", sites, link_ring, n=sites, left=left, right=right)
    return left, right


if __name__ == "__main__":
    left, right = ring(6)
    assert left[0] == 5, f"left[0] is {left[0]} instead of 5"
    print(left, right)
