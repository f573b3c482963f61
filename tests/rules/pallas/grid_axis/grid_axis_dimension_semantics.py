# The grid has three axes but dimension_semantics has two entries.
# Ran on jax 0.10.2, lowered for TPU without hardware.
# With the fault: ValueError: Length of grid does not match length of dimension semantics.
# len(grid)=3, len(dimension_semantics)=2

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def swish_kernel(x_ref, o_ref):
    x = x_ref[...]
    o_ref[...] = x * jax.nn.sigmoid(x)


# --- faulty
@jax.jit
def swish(x):
    batch, rows, cols = x.shape
    tile = pl.BlockSpec((None, 128, 128), lambda b, i, j: (b, i, j))
    grid = (batch, pl.cdiv(rows, 128), pl.cdiv(cols, 128))
    return pl.pallas_call(
        swish_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=grid,
        in_specs=[tile],
        out_specs=tile,
        compiler_params=pltpu.CompilerParams(dimension_semantics=("parallel",) * 2),  # error: pallas-grid-axis
    )(x)


if __name__ == "__main__":
    swish.trace(jnp.ones((2, 256, 256))).lower(lowering_platforms=("tpu",))


# --- repaired
@jax.jit
def swish(x):
    batch, rows, cols = x.shape
    tile = pl.BlockSpec((None, 128, 128), lambda b, i, j: (b, i, j))
    grid = (batch, pl.cdiv(rows, 128), pl.cdiv(cols, 128))
    return pl.pallas_call(
        swish_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=grid,
        in_specs=[tile],
        out_specs=tile,
        compiler_params=pltpu.CompilerParams(dimension_semantics=("parallel",) * len(grid)),
    )(x)


if __name__ == "__main__":
    swish.trace(jnp.ones((2, 256, 256))).lower(lowering_platforms=("tpu",))
