# The running sum is stored back into the input ref and the output ref is never written.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 192 of 192 output elements are wrong (NaN)
# See https://github.com/jax-ml/jax/issues/20154

import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.experimental import pallas as pl


# --- faulty
def prefix_sum_kernel(x_ref, o_ref, *, steps):  # error: pallas-output-unwritten
    def step(t, total):
        total = total + x_ref[t, :]
        x_ref[t, :] = total
        return total

    lax.fori_loop(0, steps, step, jnp.zeros(x_ref.shape[1:], x_ref.dtype))


@jax.jit
def prefix_sum(x):
    steps, width = x.shape
    column = pl.BlockSpec((steps, 16), lambda j: (0, j))
    return pl.pallas_call(
        functools.partial(prefix_sum_kernel, steps=steps),
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(width, 16),),
        in_specs=[column],
        out_specs=column,
        interpret=True,
    )(x)


if __name__ == "__main__":
    x = jnp.ones((6, 32))
    np.testing.assert_allclose(prefix_sum(x), np.cumsum(x, axis=0))


# --- repaired
def prefix_sum_kernel(x_ref, o_ref, *, steps):
    def step(t, total):
        total = total + x_ref[t, :]
        o_ref[t, :] = total
        return total

    lax.fori_loop(0, steps, step, jnp.zeros(x_ref.shape[1:], x_ref.dtype))


@jax.jit
def prefix_sum(x):
    steps, width = x.shape
    column = pl.BlockSpec((steps, 16), lambda j: (0, j))
    return pl.pallas_call(
        functools.partial(prefix_sum_kernel, steps=steps),
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(width, 16),),
        in_specs=[column],
        out_specs=column,
        interpret=True,
    )(x)


if __name__ == "__main__":
    x = jnp.ones((6, 32))
    np.testing.assert_allclose(prefix_sum(x), np.cumsum(x, axis=0))
