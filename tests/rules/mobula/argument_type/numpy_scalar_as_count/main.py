# The element count comes from np.prod, a NumPy scalar, which MobulaOP's backend lookup cannot
# handle.
# Ran on MobulaOP 2.51.
# With the fault: KeyError: <class 'numpy.int64'>

"""Swish activation over a batch of feature maps."""
import mobula
import numpy as np

mobula.op.load("./Swish")


# --- faulty
def swish(x):
    y = np.empty_like(x)
    count = np.prod(x.shape)
    mobula.func.swish(count, x, y)  # error: mobula-argument-type
    return y


if __name__ == "__main__":
    y = swish(np.ones((2, 3, 4), dtype=np.float32))
    assert np.allclose(y, 0.7310586)
    print(y[0, 0, 0])


# --- repaired
def swish(x):
    y = np.empty_like(x)
    count = int(np.prod(x.shape))
    mobula.func.swish(count, x, y)
    return y


if __name__ == "__main__":
    y = swish(np.ones((2, 3, 4), dtype=np.float32))
    assert np.allclose(y, 0.7310586)
    print(y[0, 0, 0])
