# program_id(1) is read under a grid with one axis.
# Ran on jax 0.10.2.
# With the fault: ValueError: Axis 1 is out of bounds for grid (3,)

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def label_kernel(o_ref):
    o_ref[...] = jnp.full((4,), pl.program_id(1), jnp.int32)  # error: pallas-grid-axis


out = pl.pallas_call(
    label_kernel,
    out_shape=jax.ShapeDtypeStruct((12,), jnp.int32),
    grid=(3,),
    out_specs=pl.BlockSpec((4,), lambda i: (i,)),
    interpret=True,
)()
np.testing.assert_allclose(out, np.repeat(np.arange(3), 4))


# --- repaired
def label_kernel(o_ref):
    o_ref[...] = jnp.full((4,), pl.program_id(0), jnp.int32)


out = pl.pallas_call(
    label_kernel,
    out_shape=jax.ShapeDtypeStruct((12,), jnp.int32),
    grid=(3,),
    out_specs=pl.BlockSpec((4,), lambda i: (i,)),
    interpret=True,
)()
np.testing.assert_allclose(out, np.repeat(np.arange(3), 4))
