# A function compiled only for float32 arrays is called from another module with a default
# (float64) array.
# Ran on numba 0.68.0.
# With the fault: TypeError: No matching definition for argument type(s) array(float32, 1d, C),
# array(float64, 1d, C)
# See https://github.com/choderalab/perses/issues/185

import numpy as np

from bonds import bond_length


# --- faulty
def distance_from_origin(coordinates):
    atom = np.asarray(coordinates, dtype=np.float32)
    origin = np.zeros(3)
    return bond_length(atom, origin)  # error: numba-signature-mismatch


print(distance_from_origin([1.0, 2.0, 2.0]))


# --- repaired
def distance_from_origin(coordinates):
    atom = np.asarray(coordinates, dtype=np.float32)
    origin = np.zeros(3, dtype=np.float32)
    return bond_length(atom, origin)


print(distance_from_origin([1.0, 2.0, 2.0]))
