import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, y_ref, o_ref):
    total = x_ref[...] * x_ref[...] + 1.0
    o_ref[...] = total + jnp.exp(y_ref[...])

x = jnp.zeros(8)
assert pl.pallas_call(kernel, x)(x, x).sum() == 16
