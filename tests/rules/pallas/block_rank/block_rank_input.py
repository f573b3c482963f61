# The block shape of args[0] has one entry but the array has two dimensions.
# Ran on jax 0.10.2.
# With the fault: ValueError: Block shape for args[0] (= (Blocked(block_size=4),)) must have the
# same number of dimensions as the array shape (16, 8).
# See https://github.com/jax-ml/jax/pull/22173

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def double_kernel(x_ref, o_ref):
    o_ref[...] = 2 * x_ref[...]


# --- faulty
x = jnp.ones((16, 8), jnp.float32)
out = pl.pallas_call(
    double_kernel,
    out_shape=jax.ShapeDtypeStruct((16, 8), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((4,), lambda i: (i,))],  # error: pallas-block-rank
    out_specs=pl.BlockSpec((4, 8), lambda i: (i, 0)),
    interpret=True,
)(x)
np.testing.assert_allclose(out, 2.0)


# --- repaired
x = jnp.ones((16, 8), jnp.float32)
out = pl.pallas_call(
    double_kernel,
    out_shape=jax.ShapeDtypeStruct((16, 8), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((4, 8), lambda i: (i, 0))],
    out_specs=pl.BlockSpec((4, 8), lambda i: (i, 0)),
    interpret=True,
)(x)
np.testing.assert_allclose(out, 2.0)
