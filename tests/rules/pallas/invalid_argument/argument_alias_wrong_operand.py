# input_output_aliases ignores the scalar-prefetch operand, so it pairs the rank-2 update with the
# rank-3 cache.
# Ran on jax 0.10.2.
# With the fault: ValueError: input_output_aliases contains the mapping '1:0' referring to input[1]
# with abstract value float32[8,128] and to output with a different abstract value
# float32[4,8,128].
# See https://github.com/jax-ml/jax/pull/22304

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def write_page_kernel(slot_ref, update_ref, cache_ref, o_ref):
    del slot_ref, cache_ref
    o_ref[...] = update_ref[...]


# --- faulty
@jax.jit
def write_page(cache, slot, update):
    _, page, width = cache.shape
    assert update.shape == (page, width)
    page_spec = pl.BlockSpec((None, page, width), lambda i, slot_ref: (slot_ref[0], 0, 0))
    return pl.pallas_call(
        write_page_kernel,
        out_shape=jax.ShapeDtypeStruct(cache.shape, cache.dtype),
        grid_spec=pltpu.PrefetchScalarGridSpec(
            num_scalar_prefetch=1,
            grid=(1,),
            in_specs=[pl.BlockSpec((page, width), lambda i, slot_ref: (0, 0)), page_spec],
            out_specs=page_spec,
        ),
        input_output_aliases={1: 0},  # error: pallas-invalid-argument
        interpret=True,
    )(slot, update, cache)


if __name__ == "__main__":
    cache = write_page(jnp.zeros((4, 8, 128)), jnp.array([2]), jnp.ones((8, 128)))
    np.testing.assert_allclose(cache.sum(axis=(1, 2)), [0, 0, 1024, 0])


# --- repaired
@jax.jit
def write_page(cache, slot, update):
    _, page, width = cache.shape
    assert update.shape == (page, width)
    page_spec = pl.BlockSpec((None, page, width), lambda i, slot_ref: (slot_ref[0], 0, 0))
    return pl.pallas_call(
        write_page_kernel,
        out_shape=jax.ShapeDtypeStruct(cache.shape, cache.dtype),
        grid_spec=pltpu.PrefetchScalarGridSpec(
            num_scalar_prefetch=1,
            grid=(1,),
            in_specs=[pl.BlockSpec((page, width), lambda i, slot_ref: (0, 0)), page_spec],
            out_specs=page_spec,
        ),
        input_output_aliases={2: 0},
        interpret=True,
    )(slot, update, cache)


if __name__ == "__main__":
    cache = write_page(jnp.zeros((4, 8, 128)), jnp.array([2]), jnp.ones((8, 128)))
    np.testing.assert_allclose(cache.sum(axis=(1, 2)), [0, 0, 1024, 0])
