# Weakly typed floats take the ref's float dtype, integers convert between widths, a scalar fits a
# fully indexed element, and a Python slice clips to the ref.
# Ran on jax 0.10.2.

# --- valid
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def kernel(x_ref, half_ref, flag_ref, count_ref):
    x = x_ref[0:64]
    half_ref[...] = x * 0.5
    flag_ref[...] = jnp.where(x > 3, 1.0, 0.0)
    flag_ref[0] = 1.0
    count_ref[...] = jnp.arange(x_ref.shape[0], dtype=jnp.int32)


half, flag, count = pl.pallas_call(
    kernel,
    out_shape=(
        jax.ShapeDtypeStruct((8,), jnp.bfloat16),
        jax.ShapeDtypeStruct((8,), jnp.bfloat16),
        jax.ShapeDtypeStruct((8,), jnp.int8),
    ),
    interpret=True,
)(jnp.arange(8, dtype=jnp.bfloat16))
np.testing.assert_allclose(half.astype(jnp.float32), np.arange(8) / 2)
np.testing.assert_allclose(flag.astype(jnp.float32), [1, 0, 0, 0, 1, 1, 1, 1])
np.testing.assert_allclose(count, np.arange(8))
