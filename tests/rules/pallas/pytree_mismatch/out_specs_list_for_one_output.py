# out_specs is a one-element list while out_shape is a bare ShapeDtypeStruct.
# Ran on jax 0.10.2.
# With the fault: ValueError: Pytree for `out_specs` and `out_shape` do not match. There are 1
# mismatches, including: * `out_specs` is a <class 'tuple'> but `out_shape` is a pytree leaf, so
# their Python types differ
# See https://github.com/jax-ml/jax/pull/19275

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def relu_kernel(x_ref, o_ref):
    o_ref[...] = jnp.maximum(x_ref[...], 0.0)


# --- faulty
x = jnp.linspace(-1.0, 1.0, 32)
out = pl.pallas_call(
    relu_kernel,
    out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i,))],
    out_specs=[pl.BlockSpec((8,), lambda i: (i,))],  # error: pallas-pytree-mismatch
    interpret=True,
)(x)
np.testing.assert_allclose(out, np.maximum(x, 0))


# --- repaired
x = jnp.linspace(-1.0, 1.0, 32)
out = pl.pallas_call(
    relu_kernel,
    out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i,))],
    out_specs=pl.BlockSpec((8,), lambda i: (i,)),
    interpret=True,
)(x)
np.testing.assert_allclose(out, np.maximum(x, 0))
