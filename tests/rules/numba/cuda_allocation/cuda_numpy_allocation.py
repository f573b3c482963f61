# A kernel allocates its scratch vector with `np.zeros`; the module has no launch.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator, called from another module.
# With the fault: TypeError: Signature mismatch: 1 argument types given, but function takes 2
# arguments (when compiled; the simulator accepts it)

# --- faulty
import numpy as np
from numba import cuda


@cuda.jit
def spring_forces(position, force):
    i = cuda.grid(1)
    if i >= position.shape[0]:
        return
    pull = np.zeros(3)  # error: numba-cuda-allocation
    for j in range(position.shape[0]):
        for axis in range(3):
            pull[axis] += position[j, axis] - position[i, axis]
    for axis in range(3):
        force[i, axis] = pull[axis]


# --- repaired
from numba import cuda, float64


@cuda.jit
def spring_forces(position, force):
    i = cuda.grid(1)
    if i >= position.shape[0]:
        return
    pull = cuda.local.array(3, float64)
    pull[:] = 0.0
    for j in range(position.shape[0]):
        for axis in range(3):
            pull[axis] += position[j, axis] - position[i, axis]
    for axis in range(3):
        force[i, axis] = pull[axis]
