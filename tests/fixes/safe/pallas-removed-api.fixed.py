import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

x = jnp.ones((8, 128))
anywhere = pl.BlockSpec(memory_space=pl.ANY)
pl.pallas_call(kernel, x, compiler_params=pltpu.CompilerParams())(x)
