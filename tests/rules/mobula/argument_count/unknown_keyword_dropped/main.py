# The call passes decay=, which the kernel does not have; MobulaOP drops it without a word.
# Ran on MobulaOP 2.51.
# With the fault: no framework error; wrong result: 0.5 instead of 0.25

"""Plain SGD with weight decay."""
import mobula
import numpy as np

mobula.op.load("./Sgd")


# --- faulty
class Optimizer:
    def __init__(self, lr, decay):
        self.lr = lr
        self.decay = decay

    def step(self, weight, grad):
        mobula.func.sgd_update(weight.size, lr=self.lr, decay=self.decay, grad=grad, weight=weight)  # warning: mobula-argument-count


if __name__ == "__main__":
    weight = np.ones(4, dtype=np.float32)
    Optimizer(lr=0.5, decay=0.5).step(weight, np.ones_like(weight))
    assert weight[0] == 0.25, f"{weight[0]} instead of 0.25"
    print(weight)


# --- repaired
class Optimizer:
    def __init__(self, lr, decay):
        self.lr = lr
        self.decay = decay

    def step(self, weight, grad):
        mobula.func.sgd_decay_update(weight.size, lr=self.lr, decay=self.decay, grad=grad, weight=weight)


if __name__ == "__main__":
    weight = np.ones(4, dtype=np.float32)
    Optimizer(lr=0.5, decay=0.5).step(weight, np.ones_like(weight))
    assert weight[0] == 0.25, f"{weight[0]} instead of 0.25"
    print(weight)
