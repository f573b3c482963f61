# The call uses the C++ name; MobulaOP exposes the kernel without its _kernel suffix.
# Ran on MobulaOP 2.51.
# With the fault: AttributeError: module 'mobula.func' has no attribute 'negate_kernel'

import mobula
import numpy as np

mobula.op.load("./Negate")

# --- faulty
x = np.array([1.0, -2.0], dtype=np.float32)
y = np.empty_like(x)
mobula.func.negate_kernel(x.size, x, y)  # error: mobula-unknown-kernel
assert y.tolist() == [-1.0, 2.0]
print(y)


# --- repaired
x = np.array([1.0, -2.0], dtype=np.float32)
y = np.empty_like(x)
mobula.func.negate(x.size, x, y)
assert y.tolist() == [-1.0, 2.0]
print(y)
