# The call is wrapped in vmap twice, so rank-1 blocks and program_id(0) are right for rank-3
# arguments.
# Ran on jax 0.10.2.

# --- valid
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def offset_kernel(x_ref, gain_ref, o_ref):
    o_ref[...] = x_ref[...] * gain_ref[...] + pl.program_id(0)


def offset(x, gain):
    _, _, width = x.shape
    spec = pl.BlockSpec((8,), lambda i: (i,))
    per_row = pl.pallas_call(
        offset_kernel,
        out_shape=jax.ShapeDtypeStruct((width,), x.dtype),
        grid=(width // 8,),
        in_specs=[spec, spec],
        out_specs=spec,
        interpret=True,
    )
    return jax.vmap(jax.vmap(per_row, in_axes=(0, None)), in_axes=(0, None))(x, gain)


if __name__ == "__main__":
    out = offset(jnp.ones((2, 3, 16)), jnp.ones(16))
    np.testing.assert_allclose(out[1, 2], np.repeat([1.0, 2.0], 8))
