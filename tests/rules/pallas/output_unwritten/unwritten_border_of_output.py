# Only the interior of the output is stored; the border is expected to be zero but is
# uninitialised.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 8 of 64 output elements are wrong (NaN)
# See https://github.com/jax-ml/jax/issues/20227

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def laplace_kernel(u_ref, o_ref):
    o_ref[:, 1:-1] = u_ref[:, :-2] - 2 * u_ref[:, 1:-1] + u_ref[:, 2:]  # error: pallas-output-unwritten


@jax.jit
def laplace(u):
    lines, points = u.shape
    spec = pl.BlockSpec((2, points), lambda i: (i, 0))
    return pl.pallas_call(
        laplace_kernel,
        out_shape=jax.ShapeDtypeStruct(u.shape, u.dtype),
        grid=(lines // 2,),
        in_specs=[spec],
        out_specs=spec,
        interpret=True,
    )(u)


if __name__ == "__main__":
    np.testing.assert_allclose(laplace(jnp.ones((4, 16))), 0.0)


# --- repaired
def laplace_kernel(u_ref, o_ref):
    o_ref[...] = jnp.zeros_like(o_ref)
    o_ref[:, 1:-1] = u_ref[:, :-2] - 2 * u_ref[:, 1:-1] + u_ref[:, 2:]


@jax.jit
def laplace(u):
    lines, points = u.shape
    spec = pl.BlockSpec((2, points), lambda i: (i, 0))
    return pl.pallas_call(
        laplace_kernel,
        out_shape=jax.ShapeDtypeStruct(u.shape, u.dtype),
        grid=(lines // 2,),
        in_specs=[spec],
        out_specs=spec,
        interpret=True,
    )(u)


if __name__ == "__main__":
    np.testing.assert_allclose(laplace(jnp.ones((4, 16))), 0.0)
