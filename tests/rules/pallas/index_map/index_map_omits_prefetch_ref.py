# With one scalar-prefetch operand every index map takes an extra ref; the output's map lacks it.
# Ran on jax 0.10.2.
# With the fault: TypeError: permute_blocks.<locals>.target_block() takes 1 positional argument but
# 2 were given

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def permute_kernel(order_ref, x_ref, o_ref):
    o_ref[...] = x_ref[...]


# --- faulty
def permute_blocks(order, x, block_rows=8):
    rows, cols = x.shape

    def source_block(step, order_ref):
        return order_ref[step], 0

    def target_block(step):  # error: pallas-index-map
        return step, 0

    return pl.pallas_call(
        permute_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid_spec=pltpu.PrefetchScalarGridSpec(
            num_scalar_prefetch=1,
            grid=(rows // block_rows,),
            in_specs=[pl.BlockSpec((block_rows, cols), source_block)],
            out_specs=pl.BlockSpec((block_rows, cols), target_block),
        ),
        interpret=True,
    )(order, x)


if __name__ == "__main__":
    x = jnp.arange(16 * 128, dtype=jnp.float32).reshape(16, 128)
    np.testing.assert_allclose(permute_blocks(jnp.array([1, 0]), x), np.roll(x, 8, axis=0))


# --- repaired
def permute_blocks(order, x, block_rows=8):
    rows, cols = x.shape

    def source_block(step, order_ref):
        return order_ref[step], 0

    def target_block(step, order_ref):
        return step, 0

    return pl.pallas_call(
        permute_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid_spec=pltpu.PrefetchScalarGridSpec(
            num_scalar_prefetch=1,
            grid=(rows // block_rows,),
            in_specs=[pl.BlockSpec((block_rows, cols), source_block)],
            out_specs=pl.BlockSpec((block_rows, cols), target_block),
        ),
        interpret=True,
    )(order, x)


if __name__ == "__main__":
    x = jnp.arange(16 * 128, dtype=jnp.float32).reshape(16, 128)
    np.testing.assert_allclose(permute_blocks(jnp.array([1, 0]), x), np.roll(x, 8, axis=0))
