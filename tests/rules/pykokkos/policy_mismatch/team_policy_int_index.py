# A workunit whose first parameter is an int is launched with a TeamPolicy.
# Ran on pykokkos b42c805.
# With the fault: KeyError: 'pk_threads_end'

"""Scale each row of a matrix by its own factor."""
import numpy as np
import pykokkos as pk


@pk.workunit
def scale_row(row: int, cols: int, factor: pk.View1D[pk.double], a: pk.View2D[pk.double]):
    for col in range(cols):
        a[row][col] *= factor[row]


# --- faulty
def row_policy(rows):
    return pk.TeamPolicy(rows, pk.AUTO)


def scale_rows(a, factor):
    rows, cols = a.shape
    pk.parallel_for("scale_rows", row_policy(rows), scale_row, cols=cols, factor=factor, a=a)  # error: pykokkos-policy-mismatch


if __name__ == "__main__":
    matrix = np.ones((5, 7))
    scale_rows(matrix, np.arange(5.0))
    assert matrix[4, 6] == 4.0
    print(matrix.sum())


# --- repaired
def row_policy(rows):
    return pk.RangePolicy(0, rows)


def scale_rows(a, factor):
    rows, cols = a.shape
    pk.parallel_for("scale_rows", row_policy(rows), scale_row, cols=cols, factor=factor, a=a)


if __name__ == "__main__":
    matrix = np.ones((5, 7))
    scale_rows(matrix, np.arange(5.0))
    assert matrix[4, 6] == 4.0
    print(matrix.sum())
