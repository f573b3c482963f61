# The kernel returns its result as well as storing it; a kernel must return None.
# Ran on jax 0.10.2.
# With the fault: ValueError: The kernel function in the pallas_call square_kernel should return
# None. It returns a PyTree: PyTreeDef(*)
# See https://github.com/jax-ml/jax/pull/22173

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def square_kernel(x_ref, o_ref):
    y = x_ref[...] ** 2
    o_ref[...] = y
    return y  # error: pallas-kernel-returns


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(square_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, x * x)


# --- repaired
def square_kernel(x_ref, o_ref):
    y = x_ref[...] ** 2
    o_ref[...] = y


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(square_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, x * x)
