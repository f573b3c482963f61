import mobula
import numpy as np

mobula.op.load("Fold")


def run(n):
    x = np.ones(n, np.float32)
    y = np.zeros(n, np.float32)
    mobula.func.fold(n, x, y)
    mobula.func.mirror(n, x, y)
    mobula.func.scale(n, x, 2.0, y)
