# Keywords in any order, a Python int for a float T, a strided array, and a MOBULA_FUNC that
# returns a value are all legal.
# Ran on MobulaOP 2.51.
# Result: the expected result

# --- valid
import os

import mobula
import numpy as np

mobula.op.load("Affine", path=os.path.dirname(os.path.abspath(__file__)))

table = np.arange(12, dtype=np.float64).reshape(6, 2)
column = table[:, 1]
y = np.zeros(8)
mobula.func.affine(column.size, y=y, x=column, shift=1, scale=2)
assert y.tolist() == [3.0, 7.0, 11.0, 15.0, 19.0, 23.0, 0.0, 0.0]
assert mobula.func.padded_length(6, 4) == 8
print(y)
