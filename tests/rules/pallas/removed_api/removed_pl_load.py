# pl.load, removed in jax 0.9.0, is used for a masked read.
# Ran on jax 0.10.2.
# With the fault: AttributeError: module 'jax.experimental.pallas' has no attribute 'load'
# See https://github.com/marin-community/marin/pull/5347

import functools

# --- faulty
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def masked_sum_kernel(x_ref, o_ref, *, length, padded):
    cols = jnp.arange(padded)
    row = pl.load(x_ref, (cols,), mask=cols < length, other=0.0)  # note: pallas-removed-api
    o_ref[...] = row.sum()


def row_sums(x):
    rows, length = x.shape
    return pl.pallas_call(
        functools.partial(masked_sum_kernel, length=length, padded=pl.next_power_of_2(length)),
        out_shape=jax.ShapeDtypeStruct((rows,), x.dtype),
        grid=(rows,),
        in_specs=[pl.BlockSpec((None, length), lambda i: (i, 0))],
        out_specs=pl.BlockSpec((None,), lambda i: (i,)),
        interpret=True,
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(row_sums(jnp.ones((3, 20))), 20.0)


# --- repaired
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import triton as plgpu


def masked_sum_kernel(x_ref, o_ref, *, length, padded):
    cols = jnp.arange(padded)
    row = plgpu.load(x_ref.at[cols], mask=cols < length, other=0.0)
    o_ref[...] = row.sum()


def row_sums(x):
    rows, length = x.shape
    return pl.pallas_call(
        functools.partial(masked_sum_kernel, length=length, padded=pl.next_power_of_2(length)),
        out_shape=jax.ShapeDtypeStruct((rows,), x.dtype),
        grid=(rows,),
        in_specs=[pl.BlockSpec((None, length), lambda i: (i, 0))],
        out_specs=pl.BlockSpec((None,), lambda i: (i,)),
        interpret=True,
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(row_sums(jnp.ones((3, 20))), 20.0)
