# The kernel loads whole rows of 768 elements on the Triton back end, which needs power-of-two
# sizes.
# Ran on jax 0.10.2, lowered for CUDA (Triton) without hardware.
# With the fault: ValueError: The Pallas Triton lowering currently requires that all operations
# have array arguments and results whose size is a power of 2. Encountered an array of shape (768,)
# See https://github.com/jax-ml/jax/issues/19222

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import triton as plgpu

HIDDEN = 768


# --- faulty
def softmax_kernel(x_ref, o_ref):
    row = x_ref[...]  # error: pallas-triton-power-of-two
    weights = jnp.exp(row - row.max())
    o_ref[...] = weights / weights.sum()


@jax.jit
def softmax(x):
    rows, width = x.shape
    row_spec = pl.BlockSpec((None, width), lambda i: (i, 0))
    return pl.pallas_call(
        softmax_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows,),
        in_specs=[row_spec],
        out_specs=row_spec,
        compiler_params=plgpu.CompilerParams(num_warps=4),
    )(x)


if __name__ == "__main__":
    softmax.trace(jnp.ones((10, HIDDEN))).lower(lowering_platforms=("cuda",))


# --- repaired
def softmax_kernel(x_ref, o_ref):
    cols = jnp.arange(pl.next_power_of_2(x_ref.shape[0]))
    inside = cols < x_ref.shape[0]
    row = plgpu.load(x_ref.at[cols], mask=inside, other=-jnp.inf)
    weights = jnp.exp(row - row.max())
    plgpu.store(o_ref.at[cols], weights / weights.sum(), mask=inside)


@jax.jit
def softmax(x):
    rows, width = x.shape
    row_spec = pl.BlockSpec((None, width), lambda i: (i, 0))
    return pl.pallas_call(
        softmax_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows,),
        in_specs=[row_spec],
        out_specs=row_spec,
        compiler_params=plgpu.CompilerParams(num_warps=4),
    )(x)


if __name__ == "__main__":
    softmax.trace(jnp.ones((10, HIDDEN))).lower(lowering_platforms=("cuda",))
