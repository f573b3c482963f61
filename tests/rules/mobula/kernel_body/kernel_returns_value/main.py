# A MOBULA_KERNEL is void, but this one returns a status code.
# Ran on MobulaOP 2.51.
# With the fault: g++ error: return-statement with a value, in function returning 'void'
# [-fpermissive]

import mobula
import numpy as np

mobula.op.load("./Invert")

x = np.array([2.0, 4.0], dtype=np.float32)
y = np.empty_like(x)
mobula.func.invert(x.size, x, y)
assert y.tolist() == [0.5, 0.25]
print(y)
