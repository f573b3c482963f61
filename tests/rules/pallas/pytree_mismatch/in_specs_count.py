# in_specs holds one BlockSpec but the call passes two arrays.
# Ran on jax 0.10.2.
# With the fault: ValueError: Pytree for `in_specs` and `inputs` do not match. There are 1
# mismatches, including: * `in_specs` is a tuple of length 1 but `inputs` is a tuple of length 2,
# so the lengths do not match
# See https://github.com/jax-ml/jax/pull/22173

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def add_kernel(x_ref, y_ref, o_ref):
    o_ref[...] = x_ref[...] + y_ref[...]


# --- faulty
x = jnp.arange(16, dtype=jnp.float32)
spec = pl.BlockSpec((4,), lambda i: (i,))
out = pl.pallas_call(
    add_kernel,
    out_shape=jax.ShapeDtypeStruct((16,), jnp.float32),
    grid=(4,),
    in_specs=[spec],  # error: pallas-pytree-mismatch
    out_specs=spec,
    interpret=True,
)(x, x)
np.testing.assert_allclose(out, 2 * x)


# --- repaired
x = jnp.arange(16, dtype=jnp.float32)
spec = pl.BlockSpec((4,), lambda i: (i,))
out = pl.pallas_call(
    add_kernel,
    out_shape=jax.ShapeDtypeStruct((16,), jnp.float32),
    grid=(4,),
    in_specs=[spec, spec],
    out_specs=spec,
    interpret=True,
)(x, x)
np.testing.assert_allclose(out, 2 * x)
