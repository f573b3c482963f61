import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref, p_ref):
    o_ref[...] = (x_ref[...] * 2).astype(o_ref.dtype)  # Doubled.
    p_ref[...] = jnp.exp(x_ref[...]).astype(p_ref.dtype)

half = jax.ShapeDtypeStruct((8,), jnp.bfloat16)
assert pl.pallas_call(kernel, (half, half))(jnp.ones(8, jnp.float32))[0].sum() == 16
