# A float32 product is stored into a bfloat16 output without a cast.
# Ran on jax 0.10.2.
# With the fault: ValueError: Invalid dtype for `swap`. Ref dtype: bfloat16. Value dtype: float32.

import functools
import os

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def project_kernel(x_ref, w_ref, o_ref):
    acc = jnp.dot(x_ref[...], w_ref[...], preferred_element_type=jnp.float32)
    o_ref[...] = jax.nn.relu(acc)  # error: pallas-store-mismatch


@functools.partial(jax.jit, static_argnums=2)
def project(x, w, block_m=16):
    m, k = x.shape
    n = w.shape[1]
    return pl.pallas_call(
        project_kernel,
        out_shape=jax.ShapeDtypeStruct((m, n), jnp.bfloat16),
        grid=(m // block_m,),
        in_specs=[
            pl.BlockSpec((block_m, k), lambda i: (i, 0)),
            pl.BlockSpec((k, n), lambda i: (0, 0)),
        ],
        out_specs=pl.BlockSpec((block_m, n), lambda i: (i, 0)),
        interpret=True,
    )(x, w)


if __name__ == "__main__":
    dtype = jnp.dtype(os.environ.get("DEMO_DTYPE", "bfloat16"))
    out = project(jnp.ones((32, 8), dtype), jnp.ones((8, 16), dtype))
    np.testing.assert_allclose(out.astype(jnp.float32), 8.0)


# --- repaired
def project_kernel(x_ref, w_ref, o_ref):
    acc = jnp.dot(x_ref[...], w_ref[...], preferred_element_type=jnp.float32)
    o_ref[...] = jax.nn.relu(acc).astype(o_ref.dtype)


@functools.partial(jax.jit, static_argnums=2)
def project(x, w, block_m=16):
    m, k = x.shape
    n = w.shape[1]
    return pl.pallas_call(
        project_kernel,
        out_shape=jax.ShapeDtypeStruct((m, n), jnp.bfloat16),
        grid=(m // block_m,),
        in_specs=[
            pl.BlockSpec((block_m, k), lambda i: (i, 0)),
            pl.BlockSpec((k, n), lambda i: (0, 0)),
        ],
        out_specs=pl.BlockSpec((block_m, n), lambda i: (i, 0)),
        interpret=True,
    )(x, w)


if __name__ == "__main__":
    dtype = jnp.dtype(os.environ.get("DEMO_DTYPE", "bfloat16"))
    out = project(jnp.ones((32, 8), dtype), jnp.ones((8, 16), dtype))
    np.testing.assert_allclose(out.astype(jnp.float32), 8.0)
