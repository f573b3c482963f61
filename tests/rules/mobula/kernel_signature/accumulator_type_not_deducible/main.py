# The template type Acc appears in no parameter, so no call can give it a type.
# Ran on MobulaOP 2.51.
# With the fault: AssertionError: Template List: ['T', 'Acc'], mapping: {'T': 'float'}

"""Per-row mean, accumulated in a wider type."""
import mobula
import numpy as np

mobula.op.load("./RowMean")


def row_mean(x):
    rows, cols = x.shape
    mean = np.empty(rows, dtype=x.dtype)
    mobula.func.row_mean(rows, cols, x, mean)
    return mean


if __name__ == "__main__":
    mean = row_mean(np.arange(6, dtype=np.float32).reshape(2, 3))
    assert mean.tolist() == [1.0, 4.0]
    print(mean)
