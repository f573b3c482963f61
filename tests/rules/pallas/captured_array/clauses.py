import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl

x = jnp.ones((8, 128))

# --- a global JAX array
BIAS = jnp.ones(128)

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + BIAS  # error: pallas-captured-array

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a global JAX scalar
SCALE = jnp.float32(2)

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * SCALE  # error: pallas-captured-array

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a closure
def add(x, bias):
    def kernel(x_ref, o_ref):
        o_ref[...] = x_ref[...] + bias  # error: pallas-captured-array

    return pl.pallas_call(kernel, x, interpret=True)(x)

add(x, jnp.ones(128))

# --- an array bound by partial
def kernel(x_ref, o_ref, bias):
    o_ref[...] = x_ref[...] + bias  # error: pallas-captured-array

pl.pallas_call(functools.partial(kernel, bias=jnp.ones(128)), x, interpret=True)(x)

# --- an argument of jit
def kernel(x_ref, o_ref, scale):
    o_ref[...] = x_ref[...] * scale  # error: pallas-captured-array

@jax.jit
def scaled(x, scale: float):
    return pl.pallas_call(functools.partial(kernel, scale=scale), x, interpret=True)(x)

scaled(x, 2.0)

# --- a static argument of jit
def kernel(x_ref, o_ref, scale):
    o_ref[...] = x_ref[...] * scale

@functools.partial(jax.jit, static_argnames="scale")
def scaled(x, scale: float):
    return pl.pallas_call(functools.partial(kernel, scale=scale), x, interpret=True)(x)

scaled(x, 2.0)

# --- a global NumPy array
BIAS = np.arange(128, dtype=np.float32)

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + BIAS  # error: pallas-captured-array

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a NumPy array built in the kernel
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + np.arange(128, dtype=np.float32)  # error: pallas-captured-array

pl.pallas_call(kernel, x, interpret=True)(x)

# --- jnp.array of literals
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + jnp.array([1.0, 2.0]).sum()  # error: pallas-captured-array

pl.pallas_call(kernel, x, interpret=True)(x)

# --- in an index map
ORDER = jnp.array([1, 0])

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

rows = pl.BlockSpec((4, 128), lambda i: (ORDER[i], 0))  # error: pallas-captured-array
pl.pallas_call(kernel, x, grid=(2,), in_specs=[rows], out_specs=rows, interpret=True)(x)

# --- Python and NumPy scalars
SCALE = 2.0
SHIFT = np.float32(1)

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * SCALE + SHIFT

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a static entry of a NumPy table
TABLE = np.arange(4, dtype=np.float32)

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * TABLE[1]

pl.pallas_call(kernel, x, interpret=True)(x)

# --- the shape and dtype of an outer array
def kernel(x_ref, o_ref):
    o_ref[...] = (x_ref[...] / x.shape[0]).astype(x.dtype)

pl.pallas_call(kernel, x, interpret=True)(x)

# --- arrays that the kernel computes
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * jnp.float32(2) + jnp.arange(128) + jnp.zeros(128) + jnp.full(128, 2.0)

pl.pallas_call(kernel, x, interpret=True)(x)

# --- captured refs
def kernel(x_ref, o_ref):
    @pl.when(pl.program_id(0) == 0)
    def _():
        o_ref[...] = x_ref[...]

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a parameter of unknown kind
import pickle

def kernel(x_ref, o_ref, scale):
    o_ref[...] = x_ref[...] * scale

def scaled(x, scale):
    return pl.pallas_call(functools.partial(kernel, scale=scale), x, interpret=True)(x)

scaled(x, pickle.loads(pickle.dumps(2.0)))
