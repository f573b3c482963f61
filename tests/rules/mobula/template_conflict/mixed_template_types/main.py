# T1 and T2 are independent: they may be bound to different dtypes in one call and to the same
# dtype in the next.
# Ran on MobulaOP 2.51.
# Result: the expected result
# See https://github.com/wkcn/MobulaOP/issues/31

# --- valid
import mobula
import numpy as np

mobula.op.load("./Offset")

base = np.array([0.5, 1.5, 2.5], dtype=np.float32)
out = np.empty_like(base)

mobula.func.offset(base.size, base, np.array([1, 2, 3], dtype=np.int32), out)
assert out.tolist() == [1.5, 3.5, 5.5]

mobula.func.offset(base.size, base, base, out)
assert out.tolist() == [1.0, 3.0, 5.0]
print(out)
