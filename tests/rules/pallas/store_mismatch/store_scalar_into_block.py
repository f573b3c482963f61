# A Python scalar is stored into a whole (8, 16) ref; a store does not broadcast.
# Ran on jax 0.10.2.
# With the fault: ValueError: Invalid shape for `swap`. Ref shape: (8, 16). Expected shape: (8,
# 16). Value shape: (). Transforms: ().
# See https://github.com/jax-ml/jax/pull/38350

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def fill_kernel(o_ref):
    o_ref[...] = 7.0  # error: pallas-store-mismatch


out = pl.pallas_call(fill_kernel, jax.ShapeDtypeStruct((8, 16), jnp.float32), interpret=True)()
np.testing.assert_allclose(out, 7.0)


# --- repaired
def fill_kernel(o_ref):
    o_ref[...] = jnp.full(o_ref.shape, 7.0, o_ref.dtype)


out = pl.pallas_call(fill_kernel, jax.ShapeDtypeStruct((8, 16), jnp.float32), interpret=True)()
np.testing.assert_allclose(out, 7.0)
