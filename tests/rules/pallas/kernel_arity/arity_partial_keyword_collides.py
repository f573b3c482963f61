# partial binds eps by keyword, but eps stands before o_ref, so the output ref lands on it too.
# Ran on jax 0.10.2.
# With the fault: TypeError: rms_kernel() got multiple values for argument 'eps'

import functools as ft

import jax
import jax.experimental.pallas as plx
import jax.numpy as jnp
import numpy as np


# --- faulty
def rms_kernel(x_ref, gain_ref, eps, o_ref):
    x = x_ref[...]
    mean_square = jnp.mean(x * x, axis=-1, keepdims=True)
    o_ref[...] = x * jax.lax.rsqrt(mean_square + eps) * gain_ref[...]


def rms_norm(x, gain, eps=1e-6):
    rows, width = x.shape
    row = plx.BlockSpec((1, width), lambda i: (i, 0))
    kernel = ft.partial(rms_kernel, eps=eps)  # error: pallas-kernel-arity
    run = plx.pallas_call(
        kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows,),
        in_specs=[row, plx.BlockSpec((width,), lambda i: (0,))],
        out_specs=row,
        interpret=True,
    )
    return run(x, gain)


if __name__ == "__main__":
    np.testing.assert_allclose(rms_norm(jnp.full((4, 16), 3.0), jnp.ones(16)), 1.0, rtol=1e-4)


# --- repaired
def rms_kernel(x_ref, gain_ref, o_ref, eps):
    x = x_ref[...]
    mean_square = jnp.mean(x * x, axis=-1, keepdims=True)
    o_ref[...] = x * jax.lax.rsqrt(mean_square + eps) * gain_ref[...]


def rms_norm(x, gain, eps=1e-6):
    rows, width = x.shape
    row = plx.BlockSpec((1, width), lambda i: (i, 0))
    kernel = ft.partial(rms_kernel, eps=eps)
    run = plx.pallas_call(
        kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows,),
        in_specs=[row, plx.BlockSpec((width,), lambda i: (0,))],
        out_specs=row,
        interpret=True,
    )
    return run(x, gain)


if __name__ == "__main__":
    np.testing.assert_allclose(rms_norm(jnp.full((4, 16), 3.0), jnp.ones(16)), 1.0, rtol=1e-4)
