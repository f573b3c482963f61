# With 100 rows and blocks of 32 the floor-divided grid has three steps, so the last four rows are
# never written.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 64 of 1600 output elements are wrong (NaN)
# See https://github.com/jax-ml/jax/issues/20154

import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def tanh_kernel(x_ref, o_ref):
    o_ref[...] = jnp.tanh(x_ref[...])


# --- faulty
@functools.partial(jax.jit, static_argnames=["block_rows"])
def tanh(x, block_rows=32):
    rows, cols = x.shape
    tile = pl.BlockSpec((block_rows, cols), lambda i: (i, 0))  # error: pallas-output-unwritten
    return pl.pallas_call(
        tanh_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows // block_rows,),
        in_specs=[tile],
        out_specs=tile,
        interpret=True,
    )(x)


if __name__ == "__main__":
    x = jnp.ones((100, 16))
    np.testing.assert_allclose(tanh(x), np.tanh(x), rtol=1e-5)


# --- repaired
@functools.partial(jax.jit, static_argnames=["block_rows"])
def tanh(x, block_rows=32):
    rows, cols = x.shape
    tile = pl.BlockSpec((block_rows, cols), lambda i: (i, 0))
    return pl.pallas_call(
        tanh_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(rows, block_rows),),
        in_specs=[tile],
        out_specs=tile,
        interpret=True,
    )(x)


if __name__ == "__main__":
    x = jnp.ones((100, 16))
    np.testing.assert_allclose(tanh(x), np.tanh(x), rtol=1e-5)
