import jax
import jax.numpy as jnp
from jax import lax
from jax.experimental import pallas as pl

x = jnp.ones((8, 128))

# --- operands that do not broadcast
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = v - v.sum(axis=1)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- in a jnp function
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = jnp.maximum(v, v.T)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- the matrix product
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = v @ v  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- jnp.dot
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = jnp.dot(v, v)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.dot [jax==0.10.2]
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = pl.dot(v, v)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- dot_general
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = lax.dot_general(v, v, (((1,), (0,)), ((), ())))  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- einsum
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = jnp.einsum("ij,jk->ik", v, v)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a reshape that changes the size
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = v.reshape(8, 64)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a reshape whose -1 does not divide
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = v.reshape(-1, 100)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- an axis beyond the rank
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = v.sum(axis=2)  # error: pallas-shape-mismatch
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- a shape unpacked into too many names
def kernel(x_ref, o_ref):
    batch, rows, columns = x_ref.shape  # error: pallas-shape-mismatch
    o_ref[...] = x_ref[...] / columns

pl.pallas_call(kernel, x, interpret=True)(x)

# --- operands that broadcast
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = v - v.sum(axis=1, keepdims=True) + v[0]
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- products that fit
def kernel(x_ref, o_ref):
    v = x_ref[...]
    result = v @ v.T + jnp.einsum("ij,kj->ik", v, v) + lax.dot_general(v, v, (((1,), (1,)), ((), ())))
    o_ref[...] = v + result.sum()

pl.pallas_call(kernel, x, interpret=True)(x)

# --- sizes that might be equal or 1
def kernel(x_ref, y_ref, o_ref):
    o_ref[...] = x_ref[...] + y_ref[...]

def add(x, y):
    (n,), (m,) = x.shape, y.shape
    return pl.pallas_call(kernel, jax.ShapeDtypeStruct((n,), x.dtype), interpret=True)(x, y)

add(x[0], x[0])
add(x[0], x[0, :1])

# --- one of two values is compared, and only one is known
def add(transform=None):
    def kernel(x_ref, o_ref):
        chosen = x_ref[...] if transform is None else transform(x_ref[...])
        o_ref[...] = x_ref[...] + jnp.any(chosen != 0, axis=0, keepdims=True)

    return pl.pallas_call(kernel, x, interpret=True)(x)

add(jnp.abs)
