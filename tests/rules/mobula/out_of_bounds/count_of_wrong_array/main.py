# The count is the input's size, twice the output's, so the kernel reads and writes past both
# arrays.
# Ran on MobulaOP 2.51.
# With the fault: no framework error; wrong result: the next row was overwritten with [1.0, 1.0,
# 1.0, 1.0]

"""1-D max pooling of one channel, with window and stride 2."""
import mobula
import numpy as np

mobula.op.load("./Pool")


# --- faulty
def pool_channel(x, y):
    mobula.func.pair_max(x.size, x, y)


if __name__ == "__main__":
    signal = np.ones((2, 8), dtype=np.float32)
    pooled = np.zeros((2, 4), dtype=np.float32)
    pool_channel(signal[0], pooled[0])
    assert not pooled[1].any(), f"the next row was overwritten with {pooled[1].tolist()}"
    print(pooled[0])


# --- repaired
def pool_channel(x, y):
    mobula.func.pair_max(y.size, x, y)


if __name__ == "__main__":
    signal = np.ones((2, 8), dtype=np.float32)
    pooled = np.zeros((2, 4), dtype=np.float32)
    pool_channel(signal[0], pooled[0])
    assert not pooled[1].any(), f"the next row was overwritten with {pooled[1].tolist()}"
    print(pooled[0])
