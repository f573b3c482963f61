# A (2, 128) block of a (16, 256) array breaks the TPU rule that the second-last block size is a
# multiple of 8.
# Ran on jax 0.10.2, lowered for TPU without hardware.
# With the fault: ValueError: The Pallas TPU lowering currently requires that the last two
# dimensions of your block shape are divisible by 8 and 128 respectively, or be equal to the
# respective dimensions of the overall array.
# See https://github.com/jax-ml/jax/issues/21999

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def exp_kernel(x_ref, o_ref):
    o_ref[...] = jnp.exp(x_ref[...])


# --- faulty
spec = pl.BlockSpec((2, 128), lambda i, j: (i, j))  # error: pallas-tpu-block-shape
call = pl.pallas_call(
    exp_kernel,
    out_shape=jax.ShapeDtypeStruct((16, 256), jnp.float32),
    grid=(8, 2),
    in_specs=[spec],
    out_specs=spec,
    compiler_params=pltpu.CompilerParams(dimension_semantics=("parallel", "parallel")),
)
jax.jit(call).trace(jnp.ones((16, 256), jnp.float32)).lower(lowering_platforms=("tpu",))


# --- repaired
spec = pl.BlockSpec((8, 128), lambda i, j: (i, j))
call = pl.pallas_call(
    exp_kernel,
    out_shape=jax.ShapeDtypeStruct((16, 256), jnp.float32),
    grid=(2, 2),
    in_specs=[spec],
    out_specs=spec,
    compiler_params=pltpu.CompilerParams(dimension_semantics=("parallel", "parallel")),
)
jax.jit(call).trace(jnp.ones((16, 256), jnp.float32)).lower(lowering_platforms=("tpu",))
