# The grid size is computed with / and is therefore a float.
# Ran on jax 0.10.2.
# With the fault: ValueError: Grid must be a tuple of integers or jax.Array, got (4.0,)

import os

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def negate_kernel(x_ref, o_ref):
    o_ref[...] = -x_ref[...]


# --- faulty
def negate(x, block=16):
    (n,) = x.shape
    assert n % block == 0
    steps = n / block
    spec = pl.BlockSpec((block,), lambda i: (i,))
    return pl.pallas_call(
        negate_kernel,
        out_shape=jax.ShapeDtypeStruct((n,), x.dtype),
        grid=(steps,),  # error: pallas-invalid-argument
        in_specs=[spec],
        out_specs=spec,
        interpret=True,
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(negate(jnp.ones(int(os.environ.get("DEMO_SIZE", "64")))), -1.0)


# --- repaired
def negate(x, block=16):
    (n,) = x.shape
    assert n % block == 0
    steps = n // block
    spec = pl.BlockSpec((block,), lambda i: (i,))
    return pl.pallas_call(
        negate_kernel,
        out_shape=jax.ShapeDtypeStruct((n,), x.dtype),
        grid=(steps,),
        in_specs=[spec],
        out_specs=spec,
        interpret=True,
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(negate(jnp.ones(int(os.environ.get("DEMO_SIZE", "64")))), -1.0)
