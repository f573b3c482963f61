# np.argsort returns int64, and the kernel's index parameter is a plain `const int*`.
# Ran on MobulaOP 2.51.
# With the fault: AssertionError: Expected Type <class 'mobula.op.loader.LP_c_int'> instead of
# <class 'mobula.func.LP_c_long'>

"""Order detection boxes by descending score."""
import mobula
import numpy as np

mobula.op.load("./Permute")


# --- faulty
def sort_boxes(boxes, scores):
    order = np.argsort(-scores)
    out = np.empty_like(boxes)
    mobula.func.permute_rows(boxes.shape[0], boxes.shape[1], order, boxes, out)  # error: mobula-argument-type
    return out


if __name__ == "__main__":
    boxes = np.arange(12, dtype=np.float32).reshape(3, 4)
    ranked = sort_boxes(boxes, np.array([0.1, 0.9, 0.5]))
    assert ranked[:, 0].tolist() == [4.0, 8.0, 0.0]
    print(ranked[:, 0])


# --- repaired
def sort_boxes(boxes, scores):
    order = np.argsort(-scores).astype(np.int32)
    out = np.empty_like(boxes)
    mobula.func.permute_rows(boxes.shape[0], boxes.shape[1], order, boxes, out)
    return out


if __name__ == "__main__":
    boxes = np.arange(12, dtype=np.float32).reshape(3, 4)
    ranked = sort_boxes(boxes, np.array([0.1, 0.9, 0.5]))
    assert ranked[:, 0].tolist() == [4.0, 8.0, 0.0]
    print(ranked[:, 0])
