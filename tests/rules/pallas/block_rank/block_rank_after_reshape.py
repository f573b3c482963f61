# The wrapper folds batch and heads into one axis, but the shared spec still describes four
# dimensions.
# Ran on jax 0.10.2.
# With the fault: ValueError: Block shape for args[0] (= (Squeezed(), Squeezed(),
# Blocked(block_size=8), Blocked(block_size=4))) must have the same number of dimensions as the
# array shape (6, 16, 4).

import functools
import json
import os

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def scale_kernel(q_ref, o_ref, *, factor):
    o_ref[...] = q_ref[...] * factor


# --- faulty
def scale_queries(q, block_q=8):
    batch, heads, seq, dim = q.shape
    folded = q.reshape(batch * heads, seq, dim)
    spec = pl.BlockSpec((None, None, block_q, dim), lambda b, i: (b, 0, i, 0))  # error: pallas-block-rank
    out = pl.pallas_call(
        functools.partial(scale_kernel, factor=dim**-0.5),
        out_shape=jax.ShapeDtypeStruct(folded.shape, folded.dtype),
        grid=(batch * heads, seq // block_q),
        in_specs=[spec],
        out_specs=spec,
        interpret=True,
    )(folded)
    return out.reshape(q.shape)


if __name__ == "__main__":
    shape = json.loads(os.environ.get("DEMO_SHAPE", "[2, 3, 16, 4]"))
    np.testing.assert_allclose(scale_queries(jnp.ones(shape)), shape[-1] ** -0.5)


# --- repaired
def scale_queries(q, block_q=8):
    batch, heads, seq, dim = q.shape
    folded = q.reshape(batch * heads, seq, dim)
    spec = pl.BlockSpec((None, block_q, dim), lambda b, i: (b, i, 0))
    out = pl.pallas_call(
        functools.partial(scale_kernel, factor=dim**-0.5),
        out_shape=jax.ShapeDtypeStruct(folded.shape, folded.dtype),
        grid=(batch * heads, seq // block_q),
        in_specs=[spec],
        out_specs=spec,
        interpret=True,
    )(folded)
    return out.reshape(q.shape)


if __name__ == "__main__":
    shape = json.loads(os.environ.get("DEMO_SHAPE", "[2, 3, 16, 4]"))
    np.testing.assert_allclose(scale_queries(jnp.ones(shape)), shape[-1] ** -0.5)
