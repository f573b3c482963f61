# Two inputs and one output make three refs, but the kernel takes two.
# Ran on jax 0.10.2.
# With the fault: TypeError: mul_kernel() takes 2 positional arguments but 3 were given

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


# --- faulty
def mul_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * x_ref[...]


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(mul_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x, x)  # error: pallas-kernel-arity
np.testing.assert_allclose(out, x * x)


# --- repaired
def mul_kernel(x_ref, y_ref, o_ref):
    o_ref[...] = x_ref[...] * y_ref[...]


x = jnp.arange(8, dtype=jnp.float32)
out = pl.pallas_call(mul_kernel, jax.ShapeDtypeStruct((8,), jnp.float32), interpret=True)(x, x)
np.testing.assert_allclose(out, x * x)
