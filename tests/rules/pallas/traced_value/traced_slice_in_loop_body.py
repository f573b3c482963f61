# A Python slice has bounds computed from the fori_loop counter; pl.ds is needed.
# Ran on jax 0.10.2.
# With the fault: TracerBoolConversionError: Attempted boolean conversion of traced array with
# shape bool[].
# See https://github.com/jax-ml/jax/pull/39508

import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.experimental import pallas as pl


# --- faulty
def chunked_dot_kernel(a_ref, b_ref, o_ref, *, chunk):
    def body(step, acc):
        start = step * chunk
        a = a_ref[:, start : start + chunk]  # error: pallas-traced-value
        b = b_ref[pl.ds(start, chunk), :]
        return acc + a @ b

    steps = a_ref.shape[1] // chunk
    o_ref[...] = lax.fori_loop(0, steps, body, jnp.zeros(o_ref.shape, o_ref.dtype))


def chunked_dot(a, b, chunk=16):
    (m, k), (_, n) = a.shape, b.shape
    assert k % chunk == 0
    kernel = functools.partial(chunked_dot_kernel, chunk=chunk)
    return pl.pallas_call(kernel, jax.ShapeDtypeStruct((m, n), a.dtype), interpret=True)(a, b)


if __name__ == "__main__":
    np.testing.assert_allclose(chunked_dot(jnp.ones((16, 64)), jnp.ones((64, 32))), 64.0)


# --- repaired
def chunked_dot_kernel(a_ref, b_ref, o_ref, *, chunk):
    def body(step, acc):
        start = step * chunk
        a = a_ref[:, pl.ds(start, chunk)]
        b = b_ref[pl.ds(start, chunk), :]
        return acc + a @ b

    steps = a_ref.shape[1] // chunk
    o_ref[...] = lax.fori_loop(0, steps, body, jnp.zeros(o_ref.shape, o_ref.dtype))


def chunked_dot(a, b, chunk=16):
    (m, k), (_, n) = a.shape, b.shape
    assert k % chunk == 0
    kernel = functools.partial(chunked_dot_kernel, chunk=chunk)
    return pl.pallas_call(kernel, jax.ShapeDtypeStruct((m, n), a.dtype), interpret=True)(a, b)


if __name__ == "__main__":
    np.testing.assert_allclose(chunked_dot(jnp.ones((16, 64)), jnp.ones((64, 32))), 64.0)
