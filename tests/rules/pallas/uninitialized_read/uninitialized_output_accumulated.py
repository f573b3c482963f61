# The kernel adds into an output that nothing initialises.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 16 of 16 output elements are wrong (NaN)
# See https://github.com/jax-ml/jax/issues/20227

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def column_sum_kernel(x_ref, o_ref):
    o_ref[...] += x_ref[...].sum(axis=0)  # error: pallas-uninitialized-read


out = pl.pallas_call(
    column_sum_kernel,
    out_shape=jax.ShapeDtypeStruct((16,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8, 16), lambda i: (i, 0))],
    out_specs=pl.BlockSpec((16,), lambda i: (0,)),
    interpret=True,
)(jnp.ones((32, 16), jnp.float32))
np.testing.assert_allclose(out, 32.0)


# --- repaired
def column_sum_kernel(x_ref, o_ref):
    @pl.when(pl.program_id(0) == 0)
    def _():
        o_ref[...] = jnp.zeros_like(o_ref)

    o_ref[...] += x_ref[...].sum(axis=0)


out = pl.pallas_call(
    column_sum_kernel,
    out_shape=jax.ShapeDtypeStruct((16,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8, 16), lambda i: (i, 0))],
    out_specs=pl.BlockSpec((16,), lambda i: (0,)),
    interpret=True,
)(jnp.ones((32, 16), jnp.float32))
np.testing.assert_allclose(out, 32.0)
