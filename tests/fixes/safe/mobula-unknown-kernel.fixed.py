import mobula
import numpy as np

mobula.op.load("./Scale")
x = np.ones(8)
mobula.func.scale(x.size, 2.0, x, np.empty_like(x))
