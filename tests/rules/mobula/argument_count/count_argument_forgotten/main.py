# The call leaves out the leading element count, so the kernel's last parameter gets no argument.
# Ran on MobulaOP 2.51.
# With the fault: KeyError: 'y'

import mobula
import numpy as np

mobula.op.load("./Clamp")

# --- faulty
x = np.array([-3.0, 0.5, 7.0])
y = np.empty_like(x)
mobula.func.clamp(x, 0.0, 1.0, y)  # error: mobula-argument-count
assert y.tolist() == [0.0, 0.5, 1.0]
print(y)


# --- repaired
x = np.array([-3.0, 0.5, 7.0])
y = np.empty_like(x)
mobula.func.clamp(x.size, x, 0.0, 1.0, y)
assert y.tolist() == [0.0, 0.5, 1.0]
print(y)
