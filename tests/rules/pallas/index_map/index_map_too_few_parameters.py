# The grid has two axes but the input's index map takes one argument.
# Ran on jax 0.10.2.
# With the fault: TypeError: <lambda>() takes 1 positional argument but 2 were given

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def copy_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]


# --- faulty
x = jnp.arange(64, dtype=jnp.float32).reshape(8, 8)
out = pl.pallas_call(
    copy_kernel,
    out_shape=jax.ShapeDtypeStruct((8, 8), jnp.float32),
    grid=(2, 2),
    in_specs=[pl.BlockSpec((4, 4), lambda i: (i, 0))],  # error: pallas-index-map
    out_specs=pl.BlockSpec((4, 4), lambda i, j: (i, j)),
    interpret=True,
)(x)
np.testing.assert_allclose(out, x)


# --- repaired
x = jnp.arange(64, dtype=jnp.float32).reshape(8, 8)
out = pl.pallas_call(
    copy_kernel,
    out_shape=jax.ShapeDtypeStruct((8, 8), jnp.float32),
    grid=(2, 2),
    in_specs=[pl.BlockSpec((4, 4), lambda i, j: (i, j))],
    out_specs=pl.BlockSpec((4, 4), lambda i, j: (i, j)),
    interpret=True,
)(x)
np.testing.assert_allclose(out, x)
