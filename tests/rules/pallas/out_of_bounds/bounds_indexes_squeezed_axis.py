# The batch axis is squeezed by None, so the ref has rank 2, yet it is indexed with three indices.
# Ran on jax 0.10.2.
# With the fault: ValueError: `indices` must not be longer than `shape`: indices=(0, slice(None,
# None, None), slice(None, None, None)), shape=(4, 8)

import json
import os

import jax
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def transpose_kernel(x_ref, o_ref):
    tile = x_ref[0, :, :]  # error: pallas-out-of-bounds
    o_ref[...] = tile.T


def batched_transpose(x):
    batch, rows, cols = x.shape
    grid_spec = pl.GridSpec(
        grid=(batch,),
        in_specs=[pl.BlockSpec((None, rows, cols), lambda b: (b, 0, 0))],
        out_specs=pl.BlockSpec((None, cols, rows), lambda b: (b, 0, 0)),
    )
    out_shape = jax.ShapeDtypeStruct((batch, cols, rows), x.dtype)
    return pl.pallas_call(transpose_kernel, out_shape, grid_spec=grid_spec, interpret=True)(x)


if __name__ == "__main__":
    x = jax.random.normal(jax.random.key(0), json.loads(os.environ.get("DEMO_SHAPE", "[3, 4, 8]")))
    np.testing.assert_allclose(batched_transpose(x), x.swapaxes(1, 2))


# --- repaired
def transpose_kernel(x_ref, o_ref):
    tile = x_ref[:, :]
    o_ref[...] = tile.T


def batched_transpose(x):
    batch, rows, cols = x.shape
    grid_spec = pl.GridSpec(
        grid=(batch,),
        in_specs=[pl.BlockSpec((None, rows, cols), lambda b: (b, 0, 0))],
        out_specs=pl.BlockSpec((None, cols, rows), lambda b: (b, 0, 0)),
    )
    out_shape = jax.ShapeDtypeStruct((batch, cols, rows), x.dtype)
    return pl.pallas_call(transpose_kernel, out_shape, grid_spec=grid_spec, interpret=True)(x)


if __name__ == "__main__":
    x = jax.random.normal(jax.random.key(0), json.loads(os.environ.get("DEMO_SHAPE", "[3, 4, 8]")))
    np.testing.assert_allclose(batched_transpose(x), x.swapaxes(1, 2))
