# The output block is (block_rows, 1) but the reduction, lacking keepdims, has rank 1.
# Ran on jax 0.10.2.
# With the fault: ValueError: Invalid shape for `swap`. Ref shape: (8, 1). Expected shape: (8, 1).
# Value shape: (8,). Transforms: ().

import os

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def logsumexp_kernel(x_ref, o_ref):
    x = x_ref[...]
    peak = jnp.max(x, axis=-1, keepdims=True)
    total = jnp.sum(jnp.exp(x - peak), axis=-1)
    o_ref[...] = jnp.log(total) + peak[:, 0]  # error: pallas-store-mismatch


def logsumexp(x, *, block_rows):
    if x.ndim != 2:
        raise ValueError(f"expected a matrix, got shape {x.shape}")
    return pl.pallas_call(
        logsumexp_kernel,
        out_shape=jax.ShapeDtypeStruct((x.shape[0], 1), x.dtype),
        grid=(pl.cdiv(x.shape[0], block_rows),),
        in_specs=[pl.BlockSpec((block_rows, x.shape[1]), lambda i: (i, 0))],
        out_specs=pl.BlockSpec((block_rows, 1), lambda i: (i, 0)),
        interpret=True,
    )(x)


if __name__ == "__main__":
    block = int(os.environ.get("DEMO_BLOCK", "8"))
    out = logsumexp(jnp.zeros((4 * block, 32)), block_rows=block)
    np.testing.assert_allclose(out, np.log(32), rtol=1e-5)


# --- repaired
def logsumexp_kernel(x_ref, o_ref):
    x = x_ref[...]
    peak = jnp.max(x, axis=-1, keepdims=True)
    total = jnp.sum(jnp.exp(x - peak), axis=-1, keepdims=True)
    o_ref[...] = jnp.log(total) + peak


def logsumexp(x, *, block_rows):
    if x.ndim != 2:
        raise ValueError(f"expected a matrix, got shape {x.shape}")
    return pl.pallas_call(
        logsumexp_kernel,
        out_shape=jax.ShapeDtypeStruct((x.shape[0], 1), x.dtype),
        grid=(pl.cdiv(x.shape[0], block_rows),),
        in_specs=[pl.BlockSpec((block_rows, x.shape[1]), lambda i: (i, 0))],
        out_specs=pl.BlockSpec((block_rows, 1), lambda i: (i, 0)),
        interpret=True,
    )(x)


if __name__ == "__main__":
    block = int(os.environ.get("DEMO_BLOCK", "8"))
    out = logsumexp(jnp.zeros((4 * block, 32)), block_rows=block)
    np.testing.assert_allclose(out, np.log(32), rtol=1e-5)
