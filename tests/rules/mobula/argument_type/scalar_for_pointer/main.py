# A Python number is passed where the kernel takes a pointer; nothing is broadcast.
# Ran on MobulaOP 2.51.
# With the fault: TypeError: Unmatched parameters list of the function `power`: [const int,
# <typename const T*>, <typename const T*>, <typename T*>] vs [<class 'int'>, <class
# 'numpy.ndarray'>, <class 'float'>, <class 'numpy.ndarray'>]

import mobula
import numpy as np

mobula.op.load("./Power")

# --- faulty
base = np.array([1.0, 2.0, 3.0])
out = np.empty_like(base)
mobula.func.power(base.size, base, 2.0, out)  # error: mobula-argument-type
assert out.tolist() == [1.0, 4.0, 9.0]
print(out)


# --- repaired
base = np.array([1.0, 2.0, 3.0])
out = np.empty_like(base)
mobula.func.power(base.size, base, np.full_like(base, 2.0), out)
assert out.tolist() == [1.0, 4.0, 9.0]
print(out)
