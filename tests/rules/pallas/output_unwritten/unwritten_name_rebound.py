# The kernel rebinds the name o_ref instead of storing through it, so the output is never written.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 8 of 8 output elements are wrong (NaN)

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def increment_kernel(x_ref, o_ref):  # warning: pallas-output-unwritten
    o_ref = x_ref[...] + 1


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(increment_kernel, jax.ShapeDtypeStruct((8,), x.dtype), interpret=True)(x)
np.testing.assert_allclose(out, x + 1)


# --- repaired
def increment_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + 1


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(increment_kernel, jax.ShapeDtypeStruct((8,), x.dtype), interpret=True)(x)
np.testing.assert_allclose(out, x + 1)
