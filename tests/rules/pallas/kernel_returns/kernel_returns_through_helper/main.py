# The kernel, in another module, passes on the value of a helper that returns the stored tile.
# Ran on jax 0.10.2.
# With the fault: ValueError: The kernel function in the pallas_call leaky_relu_kernel should
# return None. It returns a PyTree: PyTreeDef(*)
# See https://github.com/jax-ml/jax/pull/22173

import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl

from activations import kernels


def leaky_relu(x, slope=0.25, block_rows=8):
    rows, cols = x.shape
    tile = pl.BlockSpec((block_rows, cols), lambda i: (i, 0))
    return pl.pallas_call(
        functools.partial(kernels.leaky_relu_kernel, slope=slope),
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(pl.cdiv(rows, block_rows),),
        in_specs=[tile],
        out_specs=tile,
        interpret=True,
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(leaky_relu(-jnp.ones((16, 8))), -0.25)
