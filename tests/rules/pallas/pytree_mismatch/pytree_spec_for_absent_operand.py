# The optional residual always gets a BlockSpec, so the call that omits it pairs a spec with None
# at args[2].
# Ran on jax 0.10.2.
# With the fault: ValueError: Pytree for `in_specs` and `inputs` do not match. There are 1
# mismatches, including: * at [2], `in_specs` is a pytree leaf but `inputs` is a <class
# 'NoneType'>, so their Python types differ

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def norm_kernel(x_ref, gain_ref, residual_ref, o_ref):
    x = x_ref[...]
    if residual_ref is not None:
        x += residual_ref[...]
    centred = x - x.mean(axis=-1, keepdims=True)
    o_ref[...] = centred * gain_ref[...]


# --- faulty
@jax.jit
def add_and_centre(x, gain, residual=None):
    *lead, width = x.shape
    flat = x.reshape(-1, width)
    rows = pl.BlockSpec((8, width), lambda i: (i, 0))
    residual_spec = rows
    if residual is not None:
        residual = residual.reshape(-1, width)
    out = pl.pallas_call(
        norm_kernel,
        out_shape=jax.ShapeDtypeStruct(flat.shape, flat.dtype),
        grid=(pl.cdiv(flat.shape[0], 8),),
        in_specs=[rows, pl.BlockSpec((width,), lambda i: (0,)), residual_spec],  # error: pallas-pytree-mismatch
        out_specs=rows,
        interpret=True,
    )(flat, gain, residual)
    return out.reshape(*lead, width)


if __name__ == "__main__":
    x, gain = jnp.ones((2, 8, 16)), jnp.ones(16)
    np.testing.assert_allclose(add_and_centre(x, gain, x), 0.0)
    np.testing.assert_allclose(add_and_centre(x, gain), 0.0)


# --- repaired
@jax.jit
def add_and_centre(x, gain, residual=None):
    *lead, width = x.shape
    flat = x.reshape(-1, width)
    rows = pl.BlockSpec((8, width), lambda i: (i, 0))
    residual_spec = rows if residual is not None else None
    if residual is not None:
        residual = residual.reshape(-1, width)
    out = pl.pallas_call(
        norm_kernel,
        out_shape=jax.ShapeDtypeStruct(flat.shape, flat.dtype),
        grid=(pl.cdiv(flat.shape[0], 8),),
        in_specs=[rows, pl.BlockSpec((width,), lambda i: (0,)), residual_spec],
        out_specs=rows,
        interpret=True,
    )(flat, gain, residual)
    return out.reshape(*lead, width)


if __name__ == "__main__":
    x, gain = jnp.ones((2, 8, 16)), jnp.ones(16)
    np.testing.assert_allclose(add_and_centre(x, gain, x), 0.0)
    np.testing.assert_allclose(add_and_centre(x, gain), 0.0)
