# The kernel's single template type T is bound to float32 by one array and to int32 by another.
# Ran on MobulaOP 2.51.
# With the fault: AssertionError: Expected Type <class 'mobula.func.LP_c_float'> instead of <class
# 'mobula.func.LP_c_int'>
# See https://github.com/wkcn/MobulaOP/issues/31

import mobula
import numpy as np

mobula.op.load("./Weigh")

# --- faulty
price = np.array([0.5, 1.5, 2.5], dtype=np.float32)
count = np.array([4, 2, 2], dtype=np.int32)
cost = np.empty_like(price)
mobula.func.weigh(price.size, price, count, cost)  # error: mobula-template-conflict
assert cost.tolist() == [2.0, 3.0, 5.0]
print(cost)


# --- repaired
price = np.array([0.5, 1.5, 2.5], dtype=np.float32)
count = np.array([4, 2, 2], dtype=np.int32)
cost = np.empty_like(price)
mobula.func.weigh(price.size, price, count, cost)
assert cost.tolist() == [2.0, 3.0, 5.0]
print(cost)
