# Block sizes that equal the array's dimension need no alignment, leading dimensions are free, and
# the last block may overhang.
# Ran on jax 0.10.2, lowered for TPU without hardware.

# --- valid
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def weight_kernel(x_ref, w_ref, o_ref):
    o_ref[...] = x_ref[...] * w_ref[...]


@jax.jit
def weight_rows(x, w):
    batch, seq, dim = x.shape
    tile = pl.BlockSpec((3, 24, dim), lambda b, i: (b, i, 0))
    return pl.pallas_call(
        weight_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(batch // 3, pl.cdiv(seq, 24)),
        in_specs=[tile, pl.BlockSpec((1, dim), lambda b, i: (0, 0))],
        out_specs=tile,
        compiler_params=pltpu.CompilerParams(dimension_semantics=("parallel", "parallel")),
    )(x, w)


if __name__ == "__main__":
    weight_rows.trace(jnp.ones((6, 100, 80)), jnp.ones((1, 80))).lower(lowering_platforms=("tpu",))
