# At args[1] the specs have the key 'bias' where the argument has 'shift'; the message must name
# that path.
# Ran on jax 0.10.2.
# With the fault: ValueError: Pytree for `in_specs` and `inputs` do not match. There are 1
# mismatches, including: * at [1], `in_specs` is a <class 'dict'> with pytree metadata ('bias',
# 'scale') but `inputs` is a <class 'dict'> with pytree metadata ('scale', 'shift'), so the pytree
# node metadata does not match
# See https://github.com/jax-ml/jax/pull/22173

import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def affine_kernel(x_ref, params, o_ref):
    o_ref[...] = x_ref[...] * params["scale"][...] + params["shift"][...]


# --- faulty
@functools.partial(jax.jit, static_argnames="block_rows")
def affine(x, scale, shift, block_rows=8):
    rows, cols = x.shape
    tile = pl.BlockSpec((block_rows, cols), lambda i: (i, 0))
    vector = pl.BlockSpec((cols,), lambda i: (0,))
    return pl.pallas_call(
        affine_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(rows, block_rows),),
        in_specs=[tile, {"scale": vector, "bias": vector}],  # error: pallas-pytree-mismatch
        out_specs=tile,
        interpret=True,
    )(x, {"scale": scale, "shift": shift})


if __name__ == "__main__":
    out = affine(jnp.ones((32, 16)), jnp.full((16,), 3.0), jnp.ones((16,)))
    np.testing.assert_allclose(out, 4.0)


# --- repaired
@functools.partial(jax.jit, static_argnames="block_rows")
def affine(x, scale, shift, block_rows=8):
    rows, cols = x.shape
    tile = pl.BlockSpec((block_rows, cols), lambda i: (i, 0))
    vector = pl.BlockSpec((cols,), lambda i: (0,))
    return pl.pallas_call(
        affine_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(rows, block_rows),),
        in_specs=[tile, {"scale": vector, "shift": vector}],
        out_specs=tile,
        interpret=True,
    )(x, {"scale": scale, "shift": shift})


if __name__ == "__main__":
    out = affine(jnp.ones((32, 16)), jnp.full((16,), 3.0), jnp.ones((16,)))
    np.testing.assert_allclose(out, 4.0)
