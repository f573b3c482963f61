import mobula
import numpy as np


# --- faulty
@mobula.op.register
class SoftShrink:
    def __init__(self, threshold=0.5):
        self.threshold = threshold

    def forward(self, x):
        result = np.zeros(x.shape)
        mobula.func.soft_shrink_forward(x.size, self.threshold, x, result)  # error: mobula-template-conflict
        self.assign(self.y, self.req[0], result)

    def backward(self, dy):
        return dy * (np.abs(self.x) > self.threshold)

    def infer_shape(self, in_shape):
        return in_shape, [in_shape[0]]


# --- repaired
@mobula.op.register
class SoftShrink:
    def __init__(self, threshold=0.5):
        self.threshold = threshold

    def forward(self, x):
        result = np.zeros(x.shape, dtype=x.dtype)
        mobula.func.soft_shrink_forward(x.size, self.threshold, x, result)
        self.assign(self.y, self.req[0], result)

    def backward(self, dy):
        return dy * (np.abs(self.x) > self.threshold)

    def infer_shape(self, in_shape):
        return in_shape, [in_shape[0]]
