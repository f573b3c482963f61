# BlockSpec is given the index map before the block shape, an order removed in jax 0.4.34.
# Ran on jax 0.10.2.
# With the fault: TypeError: 'function' object is not iterable

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def halve_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] / 2


# --- faulty
spec = pl.BlockSpec(lambda i: (i,), (8,))  # note: pallas-removed-api
out = pl.pallas_call(
    halve_kernel,
    out_shape=jax.ShapeDtypeStruct((32,), jnp.float32),
    grid=(4,),
    in_specs=[spec],
    out_specs=spec,
    interpret=True,
)(jnp.ones((32,), jnp.float32))
np.testing.assert_allclose(out, 0.5)


# --- repaired
spec = pl.BlockSpec((8,), lambda i: (i,))
out = pl.pallas_call(
    halve_kernel,
    out_shape=jax.ShapeDtypeStruct((32,), jnp.float32),
    grid=(4,),
    in_specs=[spec],
    out_specs=spec,
    interpret=True,
)(jnp.ones((32,), jnp.float32))
np.testing.assert_allclose(out, 0.5)
