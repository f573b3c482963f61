# The first-step branch clears the running maximum but not the running sum.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 16 of 16 output elements are wrong (NaN)

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


# --- faulty
def online_lse_kernel(x_ref, o_ref, max_ref, sum_ref):
    step = pl.program_id(1)

    @pl.when(step == 0)
    def _start():
        max_ref[...] = jnp.full(max_ref.shape, -jnp.inf, max_ref.dtype)

    x = x_ref[...]
    old_max = max_ref[...]
    new_max = jnp.maximum(old_max, x.max(axis=1, keepdims=True))
    carried = sum_ref[...] * jnp.exp(old_max - new_max)  # error: pallas-uninitialized-read
    sum_ref[...] = carried + jnp.exp(x - new_max).sum(axis=1, keepdims=True)
    max_ref[...] = new_max

    @pl.when(step == pl.num_programs(1) - 1)
    def _finish():
        o_ref[...] = max_ref[...] + jnp.log(sum_ref[...])


def online_lse(x, bm=8, bn=128):
    m, n = x.shape
    return pl.pallas_call(
        online_lse_kernel,
        out_shape=jax.ShapeDtypeStruct((m, 1), jnp.float32),
        grid=(m // bm, n // bn),
        in_specs=[pl.BlockSpec((bm, bn), lambda i, j: (i, j))],
        out_specs=pl.BlockSpec((bm, 1), lambda i, j: (i, 0)),
        scratch_shapes=[pltpu.VMEM((bm, 1), jnp.float32)] * 2,
        interpret=True,
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(online_lse(jnp.zeros((16, 256))), np.log(256), rtol=1e-5)


# --- repaired
def online_lse_kernel(x_ref, o_ref, max_ref, sum_ref):
    step = pl.program_id(1)

    @pl.when(step == 0)
    def _start():
        max_ref[...] = jnp.full(max_ref.shape, -jnp.inf, max_ref.dtype)
        sum_ref[...] = jnp.zeros(sum_ref.shape, sum_ref.dtype)

    x = x_ref[...]
    old_max = max_ref[...]
    new_max = jnp.maximum(old_max, x.max(axis=1, keepdims=True))
    carried = sum_ref[...] * jnp.exp(old_max - new_max)
    sum_ref[...] = carried + jnp.exp(x - new_max).sum(axis=1, keepdims=True)
    max_ref[...] = new_max

    @pl.when(step == pl.num_programs(1) - 1)
    def _finish():
        o_ref[...] = max_ref[...] + jnp.log(sum_ref[...])


def online_lse(x, bm=8, bn=128):
    m, n = x.shape
    return pl.pallas_call(
        online_lse_kernel,
        out_shape=jax.ShapeDtypeStruct((m, 1), jnp.float32),
        grid=(m // bm, n // bn),
        in_specs=[pl.BlockSpec((bm, bn), lambda i, j: (i, j))],
        out_specs=pl.BlockSpec((bm, 1), lambda i, j: (i, 0)),
        scratch_shapes=[pltpu.VMEM((bm, 1), jnp.float32)] * 2,
        interpret=True,
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(online_lse(jnp.zeros((16, 256))), np.log(256), rtol=1e-5)
