# A (4, 16) block is divided by its (4,) row sums, which do not broadcast against it.
# Ran on jax 0.10.2.
# With the fault: ValueError: Incompatible shapes for broadcasting: shapes=[(4, 16), (4,)]

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def normalise_kernel(x_ref, o_ref):
    x = x_ref[...]
    o_ref[...] = x / x.sum(axis=1)  # error: pallas-shape-mismatch


x = jnp.ones((4, 16), jnp.float32)
out = pl.pallas_call(normalise_kernel, jax.ShapeDtypeStruct(x.shape, x.dtype), interpret=True)(x)
np.testing.assert_allclose(out, 1 / 16)


# --- repaired
def normalise_kernel(x_ref, o_ref):
    x = x_ref[...]
    o_ref[...] = x / x.sum(axis=1, keepdims=True)


x = jnp.ones((4, 16), jnp.float32)
out = pl.pallas_call(normalise_kernel, jax.ShapeDtypeStruct(x.shape, x.dtype), interpret=True)(x)
np.testing.assert_allclose(out, 1 / 16)
