# The block for outputs['peak'] has two entries but that output has rank 1; the message must name
# the path.
# Ran on jax 0.10.2.
# With the fault: ValueError: Block shape for outputs['peak'] (= (Blocked(block_size=8),
# Blocked(block_size=1))) must have the same number of dimensions as the array shape (32,).
# See https://github.com/jax-ml/jax/pull/22173

import json
import os

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def centre_kernel(x_ref, out):
    x = x_ref[...]
    peak = x.max(axis=1)
    out["centred"][...] = x - peak[:, None]
    out["peak"][...] = peak


# --- faulty
def centre_rows(x, block_rows=8):
    rows, cols = x.shape
    tile = pl.BlockSpec((block_rows, cols), lambda i: (i, 0))
    return pl.pallas_call(
        centre_kernel,
        out_shape={
            "centred": jax.ShapeDtypeStruct((rows, cols), x.dtype),
            "peak": jax.ShapeDtypeStruct((rows,), x.dtype),
        },
        grid=(pl.cdiv(rows, block_rows),),
        in_specs=[tile],
        out_specs={
            "centred": tile,
            "peak": pl.BlockSpec((block_rows, 1), lambda i: (i, 0)),  # error: pallas-block-rank
        },
        interpret=True,
    )(x)


if __name__ == "__main__":
    shape = json.loads(os.environ.get("DEMO_SHAPE", "[32, 16]"))
    np.testing.assert_allclose(centre_rows(jnp.ones(shape))["centred"], 0.0)


# --- repaired
def centre_rows(x, block_rows=8):
    rows, cols = x.shape
    tile = pl.BlockSpec((block_rows, cols), lambda i: (i, 0))
    return pl.pallas_call(
        centre_kernel,
        out_shape={
            "centred": jax.ShapeDtypeStruct((rows, cols), x.dtype),
            "peak": jax.ShapeDtypeStruct((rows,), x.dtype),
        },
        grid=(pl.cdiv(rows, block_rows),),
        in_specs=[tile],
        out_specs={
            "centred": tile,
            "peak": pl.BlockSpec((block_rows,), lambda i: (i,)),
        },
        interpret=True,
    )(x)


if __name__ == "__main__":
    shape = json.loads(os.environ.get("DEMO_SHAPE", "[32, 16]"))
    np.testing.assert_allclose(centre_rows(jnp.ones(shape))["centred"], 0.0)
