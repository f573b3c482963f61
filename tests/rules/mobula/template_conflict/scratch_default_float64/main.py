# Inside a registered operator, np.zeros makes a float64 buffer that shares T with float32 inputs.
# Ran on MobulaOP 2.51.
# With the fault: AssertionError: Expected Type <class 'mobula.func.LP_c_float'> instead of <class
# 'mobula.func.LP_c_double'>
# See https://github.com/wkcn/MobulaOP/issues/31

import os

import mobula
import numpy as np

mobula.op.load("SoftShrink", os.path.dirname(os.path.abspath(__file__)))


def main():
    x = np.array([-2.0, 0.25, 1.0], dtype=np.float32)
    y = mobula.op.SoftShrink(x)
    assert y.tolist() == [-1.5, 0.0, 0.5]
    print(y)


if __name__ == "__main__":
    main()
