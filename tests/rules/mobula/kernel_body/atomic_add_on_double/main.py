# The call binds T to float64, and MobulaOP's CPU atomic_add exists for float only.
# Ran on MobulaOP 2.51.
# With the fault: g++ error: cannot convert 'double*' to 'float*'

"""Gradient of an embedding lookup with respect to its table."""
import mobula
import numpy as np

mobula.op.load("./Embedding")


def table_gradient(ids, dy, vocabulary):
    tokens, width = dy.shape
    dtable = np.zeros((vocabulary, width), dtype=dy.dtype)
    mobula.func.embedding_backward(tokens, width, ids, dy, dtable)
    return dtable


# --- faulty [no kernel]
if __name__ == "__main__":
    ids = np.array([0, 2, 0, 0], dtype=np.int32)
    dy = np.ones((4, 3))
    gradient = table_gradient(ids, dy, vocabulary=3)
    assert gradient[:, 0].tolist() == [3.0, 0.0, 1.0]
    print(gradient[:, 0])


# --- repaired
if __name__ == "__main__":
    ids = np.array([0, 2, 0, 0], dtype=np.int32)
    dy = np.ones((4, 3), dtype=np.float32)
    gradient = table_gradient(ids, dy, vocabulary=3)
    assert gradient[:, 0].tolist() == [3.0, 0.0, 1.0]
    print(gradient[:, 0])
