"""Scale each row of a matrix, eight rows at a time."""

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl


def scale_kernel(x_ref, gain_ref, o_ref):
    o_ref[...] = x_ref[...] * gain_ref[...]


def scale(x, gain):
    rows, cols = x.shape
    return pl.pallas_call(
        scale_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(rows, 8),),
        in_specs=[pl.BlockSpec((8,), lambda i: (i,)), pl.BlockSpec()],
        out_specs=pl.BlockSpec((8, cols), lambda i: (i, 0)),
        interpret=True,
    )(x, gain)


if __name__ == "__main__":
    print(scale(jnp.ones((16, 128)), jnp.ones(128)))
