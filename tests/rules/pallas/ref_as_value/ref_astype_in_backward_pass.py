# The backward kernel of a custom_vjp calls astype on a ref instead of on its contents.
# Ran on jax 0.10.2.
# With the fault: AttributeError: 'AbstractRef' object has no attribute 'astype'

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def softplus_kernel(x_ref, y_ref):
    y_ref[...] = jnp.logaddexp(x_ref[...], 0.0)


# --- faulty
def softplus_grad_kernel(x_ref, dy_ref, dx_ref):
    x = x_ref[...].astype(jnp.float32)
    dy = dy_ref.astype(jnp.float32)  # error: pallas-ref-as-value
    dx_ref[...] = (dy * jax.nn.sigmoid(x)).astype(dx_ref.dtype)


def _rowwise(kernel, *arrays):
    rows, cols = arrays[0].shape
    spec = pl.BlockSpec((8, cols), lambda i: (i, 0))
    return pl.pallas_call(
        kernel,
        out_shape=jax.ShapeDtypeStruct((rows, cols), arrays[0].dtype),
        grid=(pl.cdiv(rows, 8),),
        in_specs=[spec] * len(arrays),
        out_specs=spec,
        interpret=True,
    )(*arrays)


@jax.custom_vjp
def softplus(x):
    return _rowwise(softplus_kernel, x)


def _forward(x):
    return softplus(x), x


def _backward(x, dy):
    return (_rowwise(softplus_grad_kernel, x, dy),)


softplus.defvjp(_forward, _backward)

if __name__ == "__main__":
    np.testing.assert_allclose(jax.grad(lambda x: softplus(x).sum())(jnp.zeros((16, 4))), 0.5)


# --- repaired
def softplus_grad_kernel(x_ref, dy_ref, dx_ref):
    x = x_ref[...].astype(jnp.float32)
    dy = dy_ref[...].astype(jnp.float32)
    dx_ref[...] = (dy * jax.nn.sigmoid(x)).astype(dx_ref.dtype)


def _rowwise(kernel, *arrays):
    rows, cols = arrays[0].shape
    spec = pl.BlockSpec((8, cols), lambda i: (i, 0))
    return pl.pallas_call(
        kernel,
        out_shape=jax.ShapeDtypeStruct((rows, cols), arrays[0].dtype),
        grid=(pl.cdiv(rows, 8),),
        in_specs=[spec] * len(arrays),
        out_specs=spec,
        interpret=True,
    )(*arrays)


@jax.custom_vjp
def softplus(x):
    return _rowwise(softplus_kernel, x)


def _forward(x):
    return softplus(x), x


def _backward(x, dy):
    return (_rowwise(softplus_grad_kernel, x, dy),)


softplus.defvjp(_forward, _backward)

if __name__ == "__main__":
    np.testing.assert_allclose(jax.grad(lambda x: softplus(x).sum())(jnp.zeros((16, 4))), 0.5)
