# Row 4 is read from a ref with four rows; the interpreter silently clamps the index.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 8 of 32 output elements are wrong

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def shift_kernel(x_ref, o_ref):
    for row in range(4):
        o_ref[row, :] = x_ref[row + 1, :]  # error: pallas-out-of-bounds


x = jnp.arange(32, dtype=jnp.float32).reshape(4, 8)
out = pl.pallas_call(shift_kernel, jax.ShapeDtypeStruct((4, 8), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, np.vstack([x[1:], np.zeros((1, 8))]))


# --- repaired
def shift_kernel(x_ref, o_ref):
    for row in range(3):
        o_ref[row, :] = x_ref[row + 1, :]
    o_ref[3, :] = jnp.zeros((8,), jnp.float32)


x = jnp.arange(32, dtype=jnp.float32).reshape(4, 8)
out = pl.pallas_call(shift_kernel, jax.ShapeDtypeStruct((4, 8), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, np.vstack([x[1:], np.zeros((1, 8))]))
