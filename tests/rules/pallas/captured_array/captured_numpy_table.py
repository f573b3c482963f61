# An array built with NumPy inside the kernel becomes a captured constant.
# Ran on jax 0.10.2.
# With the fault: ValueError: The kernel function in the pallas_call ramp_kernel captures constants
# [f32[8]]. You should pass them as inputs.
# See https://github.com/jax-ml/jax/issues/21557

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def ramp_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + np.arange(8, dtype=np.float32)  # error: pallas-captured-array


x = jnp.ones((8,), jnp.float32)
out = pl.pallas_call(ramp_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, np.arange(1, 9))


# --- repaired
def ramp_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + jnp.arange(8, dtype=np.float32)


x = jnp.ones((8,), jnp.float32)
out = pl.pallas_call(ramp_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x)
np.testing.assert_allclose(out, np.arange(1, 9))
