import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl

x = jnp.ones((8, 128))

# --- a scalar into a block
def kernel(x_ref, o_ref):
    o_ref[...] = 0.0  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a row into a block
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[0]  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- an extent of 1 is not stretched
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].sum(axis=1, keepdims=True)  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a block into a row
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0] = x_ref[...]  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- an update that grows
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0] += x_ref[...]  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- plgpu.store
from jax.experimental.pallas import triton as plgpu

def kernel(x_ref, o_ref):
    plgpu.store(o_ref, x_ref[0])  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- float32 into bfloat16
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]  # error: pallas-store-mismatch

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.bfloat16), interpret=True)(x)

# --- an update that promotes
def kernel(x_ref, o_ref):
    o_ref[...] = jnp.zeros_like(o_ref)
    o_ref[...] += x_ref[...]  # error: pallas-store-mismatch

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.bfloat16), interpret=True)(x)

# --- bool into float
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] > 0  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a Python int into float
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0, 0] = 0  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- int32 into float
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].astype(jnp.int32)  # error: pallas-store-mismatch

pl.pallas_call(kernel, x, interpret=True)(x)

# --- float into int
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]  # error: pallas-store-mismatch

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.int32), interpret=True)(x)

# --- a NumPy scalar promotes bfloat16
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].astype(jnp.bfloat16) * np.float32(2)  # error: pallas-store-mismatch

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.bfloat16), interpret=True)(x)

# --- a Python float does not promote
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].astype(jnp.bfloat16) * 2.0
    o_ref[0, 0] = 1.0

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.bfloat16), interpret=True)(x)

# --- any integer into any integer ref
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].astype(jnp.int8)

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.int32), interpret=True)(x)

# --- integers of two widths before 0.6.0 [not run] [jax==0.5.3]
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].astype(jnp.int8)  # error: pallas-store-mismatch

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.int32), interpret=True)(x)

# --- a Python int into float on 0.5.3 [jax==0.5.3]
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0, 0] = 0

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a scalar into an element
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0, 0] = x_ref[...].sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a scalar into a ref of rank 0
def kernel(x_ref, o_ref):
    o_ref[...] = 0.0

pl.pallas_call(kernel, jax.ShapeDtypeStruct((), jnp.float32), interpret=True)(x)

# --- an update broadcasts before it stores
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[...] += x_ref[0]

pl.pallas_call(kernel, x, interpret=True)(x)

# --- an index by keyword [not run] [jax==0.5.3]
def kernel(x_ref, o_ref):
    pl.store(o_ref, val=pl.load(x_ref, idx=(0, slice(None))), idx=(0, slice(None)))
    pl.store(o_ref, val=x_ref[1], idx=(1, slice(None)))

pl.pallas_call(kernel, x, interpret=True)(x)
