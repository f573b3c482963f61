import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

twice = pl.pallas_call(
    kernel,
    jax.ShapeDtypeStruct((32,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i // 2,))],
    out_specs=pl.BlockSpec((8,), lambda i: (i,)),
)
assert twice(jnp.ones(16)).sum() == 32
