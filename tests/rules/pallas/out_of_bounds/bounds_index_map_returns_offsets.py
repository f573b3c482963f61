# The input's index map returns element offsets instead of block indices, so it addresses blocks
# past the end.
# Ran on jax 0.10.2.
# With the fault: no error from JAX; 256 of 512 output elements are wrong
# See https://github.com/jax-ml/jax/issues/38497

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl

BLOCK = 32


def clip_kernel(x_ref, o_ref):
    o_ref[...] = jnp.clip(x_ref[...], 0.0, 500.0)


# --- faulty
def clip(x):
    rows, cols = x.shape
    return pl.pallas_call(
        clip_kernel,
        out_shape=jax.ShapeDtypeStruct((rows, cols), x.dtype),
        grid=(rows, cols // BLOCK),
        in_specs=[pl.BlockSpec((1, BLOCK), lambda r, c: (r, c * BLOCK))],  # error: pallas-out-of-bounds
        out_specs=pl.BlockSpec((1, BLOCK), lambda r, c: (r, c)),
        interpret=True,
    )(x)


if __name__ == "__main__":
    x = jnp.arange(512, dtype=jnp.float32).reshape(4, 128)
    np.testing.assert_allclose(clip(x), np.clip(x, 0, 500))


# --- repaired
def clip(x):
    rows, cols = x.shape
    return pl.pallas_call(
        clip_kernel,
        out_shape=jax.ShapeDtypeStruct((rows, cols), x.dtype),
        grid=(rows, cols // BLOCK),
        in_specs=[pl.BlockSpec((1, BLOCK), lambda r, c: (r, c))],
        out_specs=pl.BlockSpec((1, BLOCK), lambda r, c: (r, c)),
        interpret=True,
    )(x)


if __name__ == "__main__":
    x = jnp.arange(512, dtype=jnp.float32).reshape(4, 128)
    np.testing.assert_allclose(clip(x), np.clip(x, 0, 500))
