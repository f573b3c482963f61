import jax
import jax.numpy as jnp
from jax import lax
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

x = jnp.ones((8, 128))

# --- arithmetic
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref * 2.0  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- the right operand
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + x_ref  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a jnp function
def kernel(x_ref, o_ref):
    o_ref[...] = jnp.exp(x_ref)  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a lax function
def kernel(x_ref, o_ref):
    o_ref[...] = lax.exp(x_ref)  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- an array method
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref.astype(jnp.float32)  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- stored into another ref
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a view by at
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref.at[...] * 2.0  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a transposed ref
def kernel(x_ref, o_ref):
    o_ref[...] = jnp.exp(x_ref.T).T  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a reshaped ref
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref.reshape(8, 128) * 2.0  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a bitcast ref
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref.bitcast(jnp.float32) * 2.0  # error: pallas-ref-as-value

pl.pallas_call(kernel, x, interpret=True)(x)

# --- attributes, len and a test for None
def kernel(x_ref, o_ref):
    if x_ref is None:
        return
    scale = x_ref.ndim + x_ref.size + len(x_ref)
    o_ref[...] = jnp.full(x_ref.shape, scale, x_ref.dtype)

pl.pallas_call(kernel, x, interpret=True)(x)

# --- arrays like a ref
def kernel(x_ref, o_ref):
    o_ref[...] = jnp.zeros_like(x_ref) + jnp.ones_like(x_ref) + jnp.full_like(x_ref, 2.0)

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a ref given to a helper
def load(ref):
    return ref[...]

def kernel(x_ref, o_ref):
    o_ref[...] = load(x_ref)

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a view that is read
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref.at[0:8][...] * 2.0

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a DMA
def kernel(x_ref, o_ref):
    pltpu.sync_copy(x_ref, o_ref)

pl.pallas_call(kernel, x, interpret=True)(x)

# --- an atomic [jax==0.10.2]
from jax.experimental.pallas import triton as plgpu

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    plgpu.atomic_add(o_ref, (slice(None), slice(None)), x_ref[...])

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a ref stands for its dtype
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].astype(o_ref)

pl.pallas_call(kernel, x, interpret=True)(x)
