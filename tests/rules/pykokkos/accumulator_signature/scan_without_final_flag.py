# A parallel_scan workunit has no bool parameter after its accumulator, so it is compiled as a
# reduction.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: last offset 45 instead of 189

"""Row offsets of a CSR matrix from the number of entries in each row."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def row_offsets(i: int, running: pk.Acc[pk.int64], counts: pk.View1D[pk.int64], offsets: pk.View1D[pk.int64]):
    offsets[i] = running
    running += counts[i]


def build_offsets(counts):
    offsets = np.zeros(len(counts), dtype=np.int64)
    entries = pk.parallel_scan(len(counts), row_offsets, counts=counts, offsets=offsets)  # error: pykokkos-accumulator-signature
    return offsets, entries


if __name__ == "__main__":
    offsets, entries = build_offsets(np.full(64, 3, dtype=np.int64))
    assert offsets[63] == 189, f"last offset {offsets[63]} instead of 189"
    print(entries)


# --- repaired
@pk.workunit
def row_offsets(i: int, running: pk.Acc[pk.int64], final: bool, counts: pk.View1D[pk.int64], offsets: pk.View1D[pk.int64]):
    if final:
        offsets[i] = running
    running += counts[i]


def build_offsets(counts):
    offsets = np.zeros(len(counts), dtype=np.int64)
    entries = pk.parallel_scan(len(counts), row_offsets, counts=counts, offsets=offsets)
    return offsets, entries


if __name__ == "__main__":
    offsets, entries = build_offsets(np.full(64, 3, dtype=np.int64))
    assert offsets[63] == 189, f"last offset {offsets[63]} instead of 189"
    print(entries)
