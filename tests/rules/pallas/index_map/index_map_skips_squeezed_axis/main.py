# A spec helper in another module returns two indices for a three-entry block shape; a None entry
# needs an index too.
# Ran on jax 0.10.2.
# With the fault: ValueError: Index map function <lambda> for args[0] must return 3 values to match
# block_shape=(Squeezed(), Blocked(block_size=8), Blocked(block_size=4)). Currently returning 2
# values:
# See https://github.com/jax-ml/jax/pull/22173

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl

from tiling import batched_rows


def gate_kernel(x_ref, g_ref, o_ref):
    o_ref[...] = x_ref[...] * jax.nn.sigmoid(g_ref[...])


@jax.jit
def gate(x, g):
    batch, seq, width = x.shape
    return pl.pallas_call(
        gate_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(batch, seq // 8),
        in_specs=[batched_rows(8, width) for _ in range(2)],
        out_specs=batched_rows(8, width),
        interpret=True,
    )(x, g)


if __name__ == "__main__":
    np.testing.assert_allclose(gate(jnp.ones((2, 16, 4)), jnp.zeros((2, 16, 4))), 0.5)
