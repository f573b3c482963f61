# args[1] is a NamedTuple but its specs are a plain tuple; container types must match below the top
# level.
# Ran on jax 0.10.2.
# With the fault: ValueError: Pytree for `in_specs` and `inputs` do not match. There are 1
# mismatches, including: * at [1], `in_specs` is a <class 'tuple'> but `inputs` is a <class
# '__main__.Quantized'>, so their Python types differ

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


class Quantized(NamedTuple):
    values: jax.Array
    scales: jax.Array


def dequant_matmul_kernel(x_ref, w, o_ref):
    weights = w.values[...].astype(jnp.float32) * w.scales[...]
    o_ref[...] = x_ref[...] @ weights


# --- faulty
def dequant_matmul(x, w: Quantized, block_n=16):
    m, k = x.shape
    _, n = w.values.shape
    values_spec = pl.BlockSpec((k, block_n), lambda j: (0, j))
    scales_spec = pl.BlockSpec((1, block_n), lambda j: (0, j))
    return pl.pallas_call(
        dequant_matmul_kernel,
        out_shape=jax.ShapeDtypeStruct((m, n), jnp.float32),
        grid=(n // block_n,),
        in_specs=[
            pl.BlockSpec((m, k), lambda j: (0, 0)),
            (values_spec, scales_spec),  # error: pallas-pytree-mismatch
        ],
        out_specs=pl.BlockSpec((m, block_n), lambda j: (0, j)),
        interpret=True,
    )(x, w)


if __name__ == "__main__":
    weights = Quantized(jnp.ones((8, 32), jnp.int8), jnp.full((1, 32), 0.5))
    np.testing.assert_allclose(dequant_matmul(jnp.ones((4, 8)), weights), 4.0)


# --- repaired
def dequant_matmul(x, w: Quantized, block_n=16):
    m, k = x.shape
    _, n = w.values.shape
    values_spec = pl.BlockSpec((k, block_n), lambda j: (0, j))
    scales_spec = pl.BlockSpec((1, block_n), lambda j: (0, j))
    return pl.pallas_call(
        dequant_matmul_kernel,
        out_shape=jax.ShapeDtypeStruct((m, n), jnp.float32),
        grid=(n // block_n,),
        in_specs=[
            pl.BlockSpec((m, k), lambda j: (0, 0)),
            Quantized(values_spec, scales_spec),
        ],
        out_specs=pl.BlockSpec((m, block_n), lambda j: (0, j)),
        interpret=True,
    )(x, w)


if __name__ == "__main__":
    weights = Quantized(jnp.ones((8, 32), jnp.int8), jnp.full((1, 32), 0.5))
    np.testing.assert_allclose(dequant_matmul(jnp.ones((4, 8)), weights), 4.0)
