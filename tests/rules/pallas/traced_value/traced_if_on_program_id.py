# A Python if tests program_id, which is traced.
# Ran on jax 0.10.2.
# With the fault: TracerBoolConversionError: Attempted boolean conversion of traced array with
# shape bool[].

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def total_kernel(x_ref, o_ref):
    if pl.program_id(0) == 0:  # error: pallas-traced-value
        o_ref[...] = jnp.zeros_like(o_ref)

    o_ref[...] += x_ref[...]


out = pl.pallas_call(
    total_kernel,
    out_shape=jax.ShapeDtypeStruct((8,), jnp.float32),
    grid=(3,),
    in_specs=[pl.BlockSpec((None, 8), lambda i: (i, 0))],
    out_specs=pl.BlockSpec((8,), lambda i: (0,)),
    interpret=True,
)(jnp.ones((3, 8), jnp.float32))
np.testing.assert_allclose(out, 3.0)


# --- repaired
def total_kernel(x_ref, o_ref):
    @pl.when(pl.program_id(0) == 0)
    def _():
        o_ref[...] = jnp.zeros_like(o_ref)

    o_ref[...] += x_ref[...]


out = pl.pallas_call(
    total_kernel,
    out_shape=jax.ShapeDtypeStruct((8,), jnp.float32),
    grid=(3,),
    in_specs=[pl.BlockSpec((None, 8), lambda i: (i, 0))],
    out_specs=pl.BlockSpec((8,), lambda i: (0,)),
    interpret=True,
)(jnp.ones((3, 8), jnp.float32))
np.testing.assert_allclose(out, 3.0)
