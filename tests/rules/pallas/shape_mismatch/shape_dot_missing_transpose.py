# The key tile is not transposed, so the dot contracts head_dim (32) with block_k (16); the sizes
# come from a dataclass and the call site.
# Ran on jax 0.10.2.
# With the fault: TypeError: dot_general requires contracting dimensions to have the same shape,
# got (32,) and (16,).

import dataclasses
import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


@dataclasses.dataclass(frozen=True)
class Tiles:
    block_q: int = 8
    block_k: int = 16


# --- faulty
def scores_kernel(q_ref, k_ref, o_ref, *, scale):
    q, k = q_ref[...], k_ref[...]
    o_ref[...] = scale * jnp.dot(q, k)  # error: pallas-shape-mismatch


@functools.partial(jax.jit, static_argnames="tiles")
def scores(q, k, tiles: Tiles):
    heads, q_len, head_dim = q.shape
    kv_len = k.shape[1]
    return pl.pallas_call(
        functools.partial(scores_kernel, scale=1 / head_dim),
        out_shape=jax.ShapeDtypeStruct((heads, q_len, kv_len), q.dtype),
        grid=(heads, q_len // tiles.block_q, kv_len // tiles.block_k),
        in_specs=[
            pl.BlockSpec((None, tiles.block_q, head_dim), lambda h, i, j: (h, i, 0)),
            pl.BlockSpec((None, tiles.block_k, head_dim), lambda h, i, j: (h, j, 0)),
        ],
        out_specs=pl.BlockSpec((None, tiles.block_q, tiles.block_k), lambda h, i, j: (h, i, j)),
        interpret=True,
    )(q, k)


if __name__ == "__main__":
    np.testing.assert_allclose(scores(jnp.ones((2, 16, 32)), jnp.ones((2, 48, 32)), Tiles()), 1.0)


# --- repaired
def scores_kernel(q_ref, k_ref, o_ref, *, scale):
    q, k = q_ref[...], k_ref[...]
    o_ref[...] = scale * jnp.dot(q, k.T)


@functools.partial(jax.jit, static_argnames="tiles")
def scores(q, k, tiles: Tiles):
    heads, q_len, head_dim = q.shape
    kv_len = k.shape[1]
    return pl.pallas_call(
        functools.partial(scores_kernel, scale=1 / head_dim),
        out_shape=jax.ShapeDtypeStruct((heads, q_len, kv_len), q.dtype),
        grid=(heads, q_len // tiles.block_q, kv_len // tiles.block_k),
        in_specs=[
            pl.BlockSpec((None, tiles.block_q, head_dim), lambda h, i, j: (h, i, 0)),
            pl.BlockSpec((None, tiles.block_k, head_dim), lambda h, i, j: (h, j, 0)),
        ],
        out_specs=pl.BlockSpec((None, tiles.block_q, tiles.block_k), lambda h, i, j: (h, i, j)),
        interpret=True,
    )(q, k)


if __name__ == "__main__":
    np.testing.assert_allclose(scores(jnp.ones((2, 16, 32)), jnp.ones((2, 48, 32)), Tiles()), 1.0)
