import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.experimental import pallas as pl

x = jnp.ones((8, 128))

# --- if
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    if pl.program_id(0) == 0:  # error: pallas-traced-value
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- while
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    while o_ref[0, 0] < 2.0:  # error: pallas-traced-value
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- assert
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    assert x_ref[0, 0] > 0  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- and
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    first = pl.program_id(0) == 0 and x_ref[0, 0] > 0  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- or
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    first = pl.program_id(0) == 0 or x_ref[0, 0] > 0  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- not
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    later = not pl.program_id(0) == 0  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a conditional expression
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0, 0] = 1.0 if pl.program_id(0) == 0 else 2.0  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- min
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0, 0] = min(x_ref[0, 0], 2.0)  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- max
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    row = max(pl.program_id(0), 1)  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- range
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    for _ in range(pl.program_id(0)):  # error: pallas-traced-value
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- int
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    row = int(pl.program_id(0))  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- float
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0, 0] = float(x_ref[0, 0])  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a list index
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[0, 0] = [1.0, 2.0][pl.program_id(0)]  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a NumPy function
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    o_ref[...] = np.exp(x_ref[...])  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a slice bound of a ref
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    i = pl.program_id(0)
    rows = x_ref[i : i + 4]  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a slice bound of a value
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    rows = x_ref[...][pl.program_id(0) :]  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- the size of pl.ds
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    rows = x_ref[pl.ds(0, pl.program_id(0) + 1)]  # error: pallas-traced-value

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- the result of a jnp call
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    if jnp.maximum(1, 2) > 1:  # error: pallas-traced-value
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a fori_loop counter
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    def body(i, total):
        return total + int(i)  # error: pallas-traced-value

    lax.fori_loop(0, 2, body, 0)

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- an unrolled fori_loop counter
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    def body(i, total):
        return total + int(i)  # error: pallas-traced-value

    lax.fori_loop(0, 2, body, 0, unroll=True)

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a pl.loop counter
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    @pl.loop(0, 2)
    def _(i):
        if i == 0:  # error: pallas-traced-value
            o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- shapes, dtypes and None
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    if x_ref is not None and x_ref.shape[0] > 4 and x_ref[...].dtype == jnp.float32:
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- num_programs of a static grid
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    for _ in range(pl.num_programs(0)):
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- questions about dtypes
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    if jnp.issubdtype(x_ref.dtype, jnp.floating) and jnp.finfo(x_ref.dtype).bits == 32:
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- a traced start of pl.ds
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    rows = pl.ds(pl.program_id(0) * 4, 4)
    o_ref[rows] = x_ref[rows]

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- pl.when
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    @pl.when(pl.program_id(0) == 0)
    def _():
        o_ref[0, 0] = 2.0

pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- an argument of an index map
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

rows = pl.BlockSpec((4, 128), lambda i: (min(i, 1), 0))  # error: pallas-traced-value
pl.pallas_call(kernel, x, grid=(2,), in_specs=[rows], out_specs=rows, interpret=True)(x)

# --- a value bound by partial
def kernel(x_ref, o_ref, double):
    o_ref[...] = x_ref[...] * (2.0 if double else 1.0)

pl.pallas_call(functools.partial(kernel, double=True), x, interpret=True)(x)

# --- compared with a number that is not known
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    if pl.program_id(0) + 1 == steps - 1:  # error: pallas-traced-value
        o_ref[0, 0] = 2.0

steps = eval("2")
pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)

# --- the number of programs, compared with one that is not known
def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]
    if pl.num_programs(0) == steps - 1:
        o_ref[0, 0] = 2.0

steps = eval("2")
pl.pallas_call(kernel, x, grid=(2,), interpret=True)(x)
