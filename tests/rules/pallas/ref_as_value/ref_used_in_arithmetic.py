# A ref is multiplied without being read first.
# Ran on jax 0.10.2.
# With the fault: AttributeError: 'AbstractRef' object has no attribute '_mul'

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def triple_kernel(x_ref, o_ref):
    o_ref[...] = x_ref * 3.0  # error: pallas-ref-as-value


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(triple_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, 3 * x)


# --- repaired
def triple_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * 3.0


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(triple_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, 3 * x)
