# A block width of 64 from a config module tiles a 512-wide output; on TPU the last block size must
# be a multiple of 128 or the full size.
# Ran on jax 0.10.2, lowered for TPU without hardware.
# With the fault: ValueError: The Pallas TPU lowering currently requires that the last two
# dimensions of your block shape are divisible by 8 and 128 respectively, or be equal to the
# respective dimensions of the overall array.

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

import config


def outer_kernel(col_ref, row_ref, o_ref):
    o_ref[...] = col_ref[...] * row_ref[...]


# --- faulty
@jax.jit
def outer(u, v):
    (m,), (n,) = u.shape, v.shape
    bm, bn = min(m, config.BLOCK_M), min(n, config.BLOCK_N)
    return pl.pallas_call(
        outer_kernel,
        out_shape=jax.ShapeDtypeStruct((m, n), u.dtype),
        grid=(pl.cdiv(m, bm), pl.cdiv(n, bn)),
        in_specs=[
            pl.BlockSpec((bm, 1), lambda i, j: (i, 0)),
            pl.BlockSpec((1, bn), lambda i, j: (0, j)),  # error: pallas-tpu-block-shape
        ],
        out_specs=pl.BlockSpec((bm, bn), lambda i, j: (i, j)),
        compiler_params=pltpu.CompilerParams(dimension_semantics=[pltpu.PARALLEL] * 2),
    )(u[:, None], v[None, :])


if __name__ == "__main__":
    outer.trace(jnp.ones(256), jnp.ones(512)).lower(lowering_platforms=("tpu",))


# --- repaired
@jax.jit
def outer(u, v):
    (m,), (n,) = u.shape, v.shape
    bm, bn = min(m, config.BLOCK_M), min(n, config.BLOCK_N)
    return pl.pallas_call(
        outer_kernel,
        out_shape=jax.ShapeDtypeStruct((m, n), u.dtype),
        grid=(pl.cdiv(m, bm), pl.cdiv(n, bn)),
        in_specs=[
            pl.BlockSpec((bm, 1), lambda i, j: (i, 0)),
            pl.BlockSpec((1, bn), lambda i, j: (0, j)),
        ],
        out_specs=pl.BlockSpec((bm, bn), lambda i, j: (i, j)),
        compiler_params=pltpu.CompilerParams(dimension_semantics=[pltpu.PARALLEL] * 2),
    )(u[:, None], v[None, :])


if __name__ == "__main__":
    outer.trace(jnp.ones(256), jnp.ones(512)).lower(lowering_platforms=("tpu",))
