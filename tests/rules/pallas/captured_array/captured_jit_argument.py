# alpha is not a static argument of jit, so partial hands the kernel a traced array.
# Ran on jax 0.10.2.
# With the fault: ValueError: The kernel function in the pallas_call axpy_kernel captures constants
# [f32[]]. You should pass them as inputs.
# See https://github.com/jax-ml/jax/issues/20406

import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def axpy_kernel(x_ref, y_ref, o_ref, *, alpha):
    o_ref[...] = alpha * x_ref[...] + y_ref[...]  # error: pallas-captured-array


@functools.partial(jax.jit, static_argnames=("block",))
def axpy(x, y, alpha: float, block: int = 16):
    spec = pl.BlockSpec((block,), lambda i: (i,))
    return pl.pallas_call(
        functools.partial(axpy_kernel, alpha=alpha),
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(x.size, block),),
        in_specs=[spec, spec],
        out_specs=spec,
        interpret=True,
    )(x, y)


if __name__ == "__main__":
    np.testing.assert_allclose(axpy(jnp.ones(64), jnp.ones(64), alpha=2.0), 3.0)


# --- repaired
def axpy_kernel(x_ref, y_ref, o_ref, *, alpha):
    o_ref[...] = alpha * x_ref[...] + y_ref[...]


@functools.partial(jax.jit, static_argnames=("alpha", "block"))
def axpy(x, y, alpha: float, block: int = 16):
    spec = pl.BlockSpec((block,), lambda i: (i,))
    return pl.pallas_call(
        functools.partial(axpy_kernel, alpha=alpha),
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(x.size, block),),
        in_specs=[spec, spec],
        out_specs=spec,
        interpret=True,
    )(x, y)


if __name__ == "__main__":
    np.testing.assert_allclose(axpy(jnp.ones(64), jnp.ones(64), alpha=2.0), 3.0)
