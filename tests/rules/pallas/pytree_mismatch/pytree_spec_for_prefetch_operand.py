# in_specs lists a spec for the scalar-prefetch operand, which takes none.
# Ran on jax 0.10.2.
# With the fault: ValueError: Pytree for `in_specs` and `inputs` do not match. There are 1
# mismatches, including: * `in_specs` is a tuple of length 2 but `inputs` is a tuple of length 1,
# so the lengths do not match

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def gather_kernel(ids_ref, table_ref, o_ref):
    del ids_ref  # Used by the index map only.
    o_ref[...] = table_ref[...]


# --- faulty
@jax.jit
def gather_pages(ids, table):
    (count,) = ids.shape
    _, page, width = table.shape
    grid_spec = pltpu.PrefetchScalarGridSpec(
        num_scalar_prefetch=1,
        grid=(count,),
        in_specs=[  # error: pallas-pytree-mismatch
            pl.BlockSpec(memory_space=pltpu.SMEM),
            pl.BlockSpec((None, page, width), lambda i, ids_ref: (ids_ref[i], 0, 0)),
        ],
        out_specs=pl.BlockSpec((None, page, width), lambda i, ids_ref: (i, 0, 0)),
    )
    return pl.pallas_call(
        gather_kernel,
        out_shape=jax.ShapeDtypeStruct((count, page, width), table.dtype),
        grid_spec=grid_spec,
        interpret=True,
    )(ids, table)


if __name__ == "__main__":
    table = jnp.arange(4 * 8 * 128, dtype=jnp.float32).reshape(4, 8, 128)
    ids = jnp.array([3, 0, 2], jnp.int32)
    np.testing.assert_allclose(gather_pages(ids, table), table[ids])


# --- repaired
@jax.jit
def gather_pages(ids, table):
    (count,) = ids.shape
    _, page, width = table.shape
    grid_spec = pltpu.PrefetchScalarGridSpec(
        num_scalar_prefetch=1,
        grid=(count,),
        in_specs=[
            pl.BlockSpec((None, page, width), lambda i, ids_ref: (ids_ref[i], 0, 0)),
        ],
        out_specs=pl.BlockSpec((None, page, width), lambda i, ids_ref: (i, 0, 0)),
    )
    return pl.pallas_call(
        gather_kernel,
        out_shape=jax.ShapeDtypeStruct((count, page, width), table.dtype),
        grid_spec=grid_spec,
        interpret=True,
    )(ids, table)


if __name__ == "__main__":
    table = jnp.arange(4 * 8 * 128, dtype=jnp.float32).reshape(4, 8, 128)
    ids = jnp.array([3, 0, 2], jnp.int32)
    np.testing.assert_allclose(gather_pages(ids, table), table[ids])
